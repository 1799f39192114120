package dev.propolis.storage.hadoop.isolated;

import dev.propolis.storage.hadoop.HadoopOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.ClientProtocol;
import org.apache.hadoop.hdfs.security.token.delegation.DelegationTokenIdentifier;
import org.apache.hadoop.security.token.Token;
import org.jspecify.annotations.Nullable;

/**
 * Lets other machines read HDFS as the connection's user: under Kerberos, by a delegation token.
 */
final class HdfsLoan implements HadoopOptions.Loan {
  // Token's own renew and cancel would connect afresh, as the user of the whole JVM.
  private final ClientProtocol namenode;
  private final @Nullable Token<DelegationTokenIdentifier> token;
  private final HadoopOptions options;

  HdfsLoan(DistributedFileSystem files, String user, HadoopOptions own) throws IOException {
    namenode = files.getClient().getNamenode();
    token = Users.SECURE ? files.getDelegationToken(user) : null;
    if (Users.SECURE && token == null) {
      throw new IOException("the NameNode issues no delegation tokens");
    }
    options =
        new HadoopOptions(
            own.cluster(),
            List.of(),
            Map.of(),
            own.timeout(),
            null,
            new HadoopOptions.Deputy(user, token == null ? null : token.encodeToUrlString()));
  }

  @Override
  public HadoopOptions options() {
    return options;
  }

  @Override
  public void renew() throws IOException {
    if (token != null) {
      namenode.renewDelegationToken(token);
    }
  }

  @Override
  public void close() throws IOException {
    if (token != null) {
      namenode.cancelDelegationToken(token);
    }
  }
}
