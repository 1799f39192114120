package org.example.hadoop;

import dev.propolis.HiveConnection;
import dev.propolis.kerberos.Kerberos;
import dev.propolis.result.TableProfile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.VersionInfo;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TJSONProtocol;
import org.apache.thrift.transport.TMemoryBuffer;

/** Uses its own Hadoop, without Kerberos, before and after Propolis reads a Kerberized HDFS. */
final class Host {
  private Host() {}

  /** Takes a metastore's URI and principal, a keytab and a krb5.conf. */
  static void main(String[] arguments) throws IOException, TException {
    UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser("host"));
    IO.println(ownWork());

    Kerberos kerberos =
        Kerberos.builder()
            .servicePrincipal(arguments[1])
            .keytab(Path.of(arguments[2]))
            .krb5Conf(Path.of(arguments[3]))
            .build();
    try (HiveConnection hive = HiveConnection.builder(arguments[0]).kerberos(kerberos).open()) {
      TableProfile orders =
          hive.datastore("sales").profile().tables("orders").run().tables().getFirst();
      IO.println(
          orders.problem() == null ? "Total " + orders.field("total").sum() : orders.problem());
    }

    IO.println(ownWork());
  }

  private static String ownWork() throws IOException, TException {
    TMemoryBuffer thrift = new TMemoryBuffer(64);
    new TJSONProtocol(thrift).writeString("Thrift");
    return "Hadoop %s as %s on %s, secure: %s, %s"
        .formatted(
            VersionInfo.getVersion(),
            UserGroupInformation.getLoginUser().getUserName(),
            FileSystem.get(new Configuration()).getUri(),
            UserGroupInformation.isSecurityEnabled(),
            thrift.toString(StandardCharsets.UTF_8));
  }
}
