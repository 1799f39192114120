package dev.propolis.testkit;

import java.util.Map;
import javax.security.sasl.AuthenticationException;
import org.apache.hive.service.auth.PasswdAuthenticationProvider;

/** Admits the one user of a listener that has a password. */
final class PasswordCheck implements PasswdAuthenticationProvider {
  static final String USER = "testkit.user";
  static final String PASSWORD = "testkit.password";

  /** Hive does not say which port is asking, but each port's threads descend from its starter. */
  private static final InheritableThreadLocal<Map<String, String>> SETTINGS =
      new InheritableThreadLocal<>();

  static void expectInNewThreads(Map<String, String> settings) {
    SETTINGS.set(settings);
  }

  @Override
  public void Authenticate(String user, String password) throws AuthenticationException {
    Map<String, String> expected = SETTINGS.get();
    if (expected == null
        || !user.equals(expected.get(USER))
        || !password.equals(expected.get(PASSWORD))) {
      throw new AuthenticationException("Wrong user name or password");
    }
  }
}
