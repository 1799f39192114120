package dev.propolis.kerberos;

import dev.propolis.kerberos.KerberosException.Reason;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Logs in from the keytab as it is now, unless the KDC has just rejected that very keytab. */
final class Login {
  static final Duration PAUSE_AFTER_REJECTION = Duration.ofMinutes(10);

  private record Attempt(Principal user, Set<KdcAddress> kdcs, String keytabFingerprint) {}

  private record Rejection(String message, Instant until) {}

  /** Shared, because a caller that retries usually opens a new identity each time. */
  private static final Map<Attempt, Rejection> REJECTIONS = new ConcurrentHashMap<>();

  private final Principal user;
  private final Source keytabSource;
  private final Krb5Conf conf;
  private final Exchanges exchanges;
  private final Clock clock;

  Login(Principal user, Source keytabSource, Krb5Conf conf, Exchanges exchanges, Clock clock) {
    this.user = user;
    this.keytabSource = keytabSource;
    this.conf = conf;
    this.exchanges = exchanges;
    this.clock = clock;
  }

  Principal user() {
    return user;
  }

  Ticket attempt(Deadline deadline) {
    Keytab keytab = Keytab.read(keytabSource);
    Attempt attempt = new Attempt(user, Set.copyOf(conf.kdcs(user.realm())), keytab.fingerprint());
    Instant now = clock.instant();
    REJECTIONS.values().removeIf(rejection -> !now.isBefore(rejection.until()));
    Rejection earlier = REJECTIONS.get(attempt);
    if (earlier != null) {
      throw new KerberosException(
          Reason.LOGIN_REJECTED,
          "%s To spare the account, this keytab is not tried again for %s seconds unless it changes."
              .formatted(earlier.message(), Duration.between(now, earlier.until()).toSeconds()));
    }
    try {
      return exchanges.login(user, keytab.keys(user), deadline);
    } catch (KerberosException e) {
      if (e.reason() == Reason.LOGIN_REJECTED) {
        REJECTIONS.put(
            attempt,
            new Rejection(String.valueOf(e.getMessage()), now.plus(PAUSE_AFTER_REJECTION)));
      }
      throw e;
    }
  }
}
