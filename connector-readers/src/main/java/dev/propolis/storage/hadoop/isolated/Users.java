package dev.propolis.storage.hadoop.isolated;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.propolis.storage.hadoop.HadoopOptions;
import dev.propolis.storage.hadoop.PrivateHadoop;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.SaslRpcServer;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;

/** Sets this copy of Hadoop's security mode, once, and makes a user for each file system. */
final class Users {
  static final boolean SECURE = ((PrivateHadoop) Users.class.getClassLoader()).isSecure();

  static {
    // "token" turns security on, and unlike "kerberos" needs no default realm.
    Configuration mode = new Configuration(false);
    mode.set("hadoop.security.authentication", SECURE ? "token" : "simple");
    UserGroupInformation.setConfiguration(mode);
    // Otherwise Hadoop would log in by itself, through the JVM's JAAS and the host's ticket cache.
    UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser("nobody"));
  }

  private Users() {}

  /** Each user is distinct, even under the same name, so no two connections share a socket. */
  static UserGroupInformation create(HadoopOptions options) throws IOException {
    HadoopOptions.Deputy deputy = options.deputy();
    if (deputy != null) {
      UserGroupInformation user = UserGroupInformation.createRemoteUser(deputy.user());
      if (deputy.token() != null) {
        Token<?> token = new Token<>();
        token.decodeFromUrlString(deputy.token());
        user.addToken(token);
      }
      return user;
    }
    return SECURE
        ? UserGroupInformation.createRemoteUser(
            requireNonNull(options.authenticator()).principal(), SaslRpcServer.AuthMethod.KERBEROS)
        : UserGroupInformation.createRemoteUser(
            requireNonNullElse(System.getenv("HADOOP_USER_NAME"), System.getProperty("user.name")));
  }

  /** A file system stays with the user that initialized it, on whichever thread it is called. */
  static void initializeAs(
      UserGroupInformation user, FileSystem files, URI uri, Configuration settings)
      throws IOException {
    try {
      user.doAs(
          (PrivilegedExceptionAction<Boolean>)
              () -> {
                files.initialize(uri, settings);
                return true;
              });
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
