package dev.propolis.storage.hadoop;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.security.sasl.SaslClient;
import org.jspecify.annotations.Nullable;

/**
 * How one connection reaches HDFS and S3.
 *
 * @param cluster the tenant's Hadoop settings, of which only {@link ClusterSettings} take effect
 * @param s3Files the deployment's Hadoop configuration files, which are trusted
 * @param s3Settings the host's {@code fs.s3a} settings for this connection, which win over those
 * @param timeout the longest wait for a reply
 * @param authenticator the connection's Kerberos identity, if it has one
 * @param deputy on another machine, what stands in for that identity on HDFS
 */
public record HadoopOptions(
    Map<String, String> cluster,
    List<URL> s3Files,
    Map<String, String> s3Settings,
    Duration timeout,
    @Nullable Authenticator authenticator,
    @Nullable Deputy deputy)
    implements Serializable {
  private static final Duration MAX_CONNECT_TIME = Duration.ofSeconds(10);

  /** A Kerberos identity. */
  public interface Authenticator {
    String principal();

    SaslClient saslClient(String servicePrincipal, String host, String qops);
  }

  /** A user's name, with a delegation token if the HDFS is Kerberized. */
  public record Deputy(String user, @Nullable String token) implements Serializable {
    @Override
    public String toString() {
      return user;
    }
  }

  /** Access to one file system for other machines. Its options need no keytab and no local file. */
  public interface Loan extends Closeable {
    HadoopOptions options();

    /** Puts off the expiry of a token. */
    default void renew() throws IOException {}

    /** Makes a token worthless. */
    @Override
    default void close() throws IOException {}
  }

  public Duration connectTimeout() {
    return timeout.compareTo(MAX_CONNECT_TIME) < 0 ? timeout : MAX_CONNECT_TIME;
  }

  /** A Kerberized metastore may stand beside a plain HDFS, if the settings say so. */
  boolean isHdfsSecure() {
    return deputy != null
        ? deputy.token() != null
        : authenticator != null
            && !"simple".equalsIgnoreCase(cluster.get("hadoop.security.authentication"));
  }

  /** The settings may hold keys. */
  @Override
  public String toString() {
    return "HadoopOptions";
  }
}
