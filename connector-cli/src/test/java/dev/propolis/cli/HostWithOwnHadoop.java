package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.Running;
import dev.propolis.kerberos.Kerberos;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.TableProfile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;

/** A program that logs in to Hadoop for itself, reads two other clusters, and then goes on. */
final class HostWithOwnHadoop {
  private HostWithOwnHadoop() {}

  /**
   * Takes the host's principal, keytab and Hadoop directory, and then, for each connection, its
   * metastore, service principal, keytab, krb5.conf and Hadoop directory.
   */
  public static void main(String[] arguments) throws Exception {
    Configuration own = new Configuration();
    own.addResource(Path.of(arguments[2], "core-site.xml").toUri().toURL());
    own.addResource(Path.of(arguments[2], "hdfs-site.xml").toUri().toURL());
    UserGroupInformation.setConfiguration(own);
    UserGroupInformation.loginUserFromKeytab(arguments[0], arguments[1]);

    try (HiveConnection first = open(arguments, 3);
        HiveConnection second = open(arguments, 8)) {
      List<Running<ProfileResult>> runs =
          Stream.of(first, second).map(hive -> hive.datastore("sales").profile().start()).toList();
      for (Running<ProfileResult> run : runs) {
        for (TableProfile table : run.future().join().tables()) {
          System.out.println(table.problem() != null ? table.problem() : table.field("id").sum());
        }
      }
    }

    // Its first call, so that it must authenticate now.
    try (FileSystem files = FileSystem.newInstance(own)) {
      System.out.println(
          UserGroupInformation.getLoginUser().getUserName()
              + " sees "
              + files.listStatus(new org.apache.hadoop.fs.Path("/"))[0].getPath().getName());
    }
  }

  private static HiveConnection open(String[] arguments, int at) {
    return HiveConnection.builder(arguments[at])
        .kerberos(
            Kerberos.builder()
                .servicePrincipal(arguments[at + 1])
                .keytab(Path.of(arguments[at + 2]))
                .krb5Conf(Path.of(arguments[at + 3]))
                .build())
        .hadoopConf(Path.of(arguments[at + 4]))
        .open();
  }
}
