package dev.propolis.kerberos;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import javax.security.sasl.SaslClient;

/**
 * One logged-in principal with its own keytab and krb5.conf. Thread-safe. Tickets are renewed when
 * they are needed, so an idle identity costs nothing. Each call ends within the time-out, and fails
 * with a {@link KerberosException}.
 */
public final class Identity implements AutoCloseable {
  private final RealmClaims claims = new RealmClaims();
  private final Duration timeout;
  private final Krb5Conf conf;
  private final Principal user;
  private final String serviceRealm;
  private final Kdcs kdcs;
  private final TicketCache tickets;
  private volatile boolean closed;

  private Identity(Kerberos settings, Duration timeout, Clock clock) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("The time-out must be positive, but is " + timeout);
    }
    GssSaslClient.checkJvm();
    this.timeout = timeout;
    this.conf = Krb5Conf.read(settings.krb5Conf());
    this.user = Keytab.read(settings.keytab()).choose(settings.principal());
    this.serviceRealm =
        settings.servicePrincipal().flatMap(ServiceNames::realmIn).orElse(user.realm());
    this.kdcs = new Kdcs(conf, claims);
    Exchanges exchanges = new Exchanges(kdcs, clock, conf.allowedClockSkew());
    Login login = new Login(user, settings.keytab(), conf, exchanges, clock);
    this.tickets = new TicketCache(login, conf, exchanges, clock);
  }

  /**
   * Reads the settings, reserves the realms of the user and of the service principal, and logs in.
   * Any other realm is reserved when it is first used. A failure leaves nothing reserved.
   */
  public static Identity open(Kerberos settings, Duration timeout) {
    return open(settings, timeout, Clock.systemUTC());
  }

  static Identity open(Kerberos settings, Duration timeout, Clock clock) {
    Identity identity = new Identity(settings, timeout, clock);
    try {
      identity.reserveRealms();
      identity.login();
      return identity;
    } catch (RuntimeException | Error e) {
      identity.close();
      throw e;
    }
  }

  /**
   * Only reads the settings, so that each later step can be tried alone. Never reserves a realm.
   */
  public static Identity unreserved(Kerberos settings, Duration timeout) {
    Identity identity = new Identity(settings, timeout, Clock.systemUTC());
    identity.claims.release();
    return identity;
  }

  private void reserveRealms() {
    claims.claim(user.realm(), conf.kdcs(user.realm()));
    for (String realm : conf.trustPath(user.realm(), serviceRealm)) {
      claims.claim(realm, conf.kdcs(realm));
    }
  }

  /** Connects to a KDC of the user's realm, and returns its address as {@code host:port}. */
  public String reachKdc() {
    return kdcs.reach(user.realm(), begin()).toString();
  }

  /** Makes sure of a valid ticket-granting ticket. */
  public void login() {
    tickets.ticketGrantingTicket(begin());
  }

  /** The user's full name, such as {@code alice@EXAMPLE.COM}. */
  public String principal() {
    return user.toString();
  }

  /**
   * Fetches a ticket for the service, and returns a client for one connection to it.
   *
   * @param servicePrincipal such as {@code hive/_HOST@EXAMPLE.COM}. If it names no realm, the realm
   *     is that of the host in [domain_realm], else that of the settings' service principal, else
   *     the user's.
   * @param host replaces {@code _HOST}, in lower case
   * @param qops the acceptable protections, best first, such as {@code auth-conf,auth-int,auth}
   */
  public SaslClient saslClient(String servicePrincipal, String host, String qops) {
    List<Protection> preferences = Protection.parseList(qops);
    Principal service = ServiceNames.resolve(servicePrincipal, host, conf, serviceRealm);
    serviceTicket(service); // Fetched now, so that a failure keeps its reason.
    return new GssSaslClient(service, () -> serviceTicket(service), preferences);
  }

  private Ticket serviceTicket(Principal service) {
    GssSaslClient.checkJvm();
    return tickets.serviceTicket(service, begin());
  }

  private Deadline begin() {
    if (closed) {
      throw new IllegalStateException("The Kerberos identity " + user + " is closed");
    }
    return Deadline.after(timeout);
  }

  /** Frees the realms and drops the tickets. Authenticated connections carry on. Idempotent. */
  @Override
  public void close() {
    closed = true;
    claims.release();
    tickets.clear();
  }

  @Override
  public String toString() {
    return "Identity[" + user + "]";
  }
}
