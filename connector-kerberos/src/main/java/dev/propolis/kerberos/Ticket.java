package dev.propolis.kerberos;

import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KerberosTicket;
import org.apache.kerby.kerberos.kerb.type.base.EncryptionKey;

/** A ticket with its session key. Immutable, so that threads can share it. */
final class Ticket {
  private final Principal client;
  private final Principal service;
  private final byte[] encoded;
  private final int keyType;
  private final byte[] key;
  private final Duration kdcClockLead;
  private final Instant end;

  /** Makes a ticket whose {@code end} is given by the KDC's clock. */
  Ticket(
      Principal client,
      Principal service,
      byte[] encoded,
      EncryptionKey sessionKey,
      Duration kdcClockLead,
      Instant end) {
    this.client = client;
    this.service = service;
    this.encoded = encoded;
    this.keyType = sessionKey.getKeyType().getValue();
    this.key = sessionKey.getKeyData();
    this.kdcClockLead = kdcClockLead;
    this.end = end;
  }

  Principal client() {
    return client;
  }

  Principal service() {
    return service;
  }

  byte[] encoded() {
    return encoded.clone();
  }

  EncryptionKey sessionKey() {
    return new EncryptionKey(keyType, key.clone());
  }

  /** How far the KDC's clock was ahead of ours at the login. */
  Duration kdcClockLead() {
    return kdcClockLead;
  }

  /** The end by our own clock, a second early because the KDC's times are cut to seconds. */
  Instant expiry() {
    return end.minus(kdcClockLead).minusSeconds(1);
  }

  /**
   * The JDK passes over a ticket that is not current by this machine's clock, as a new one is when
   * the KDC is a second ahead, and then asks the KDC in the JVM's own krb5.conf. So its copy claims
   * to be always valid. The server goes by the true times, which are sealed in the ticket.
   */
  KerberosTicket toJaas() {
    Date always = Date.from(Instant.EPOCH);
    Date never = Date.from(Instant.parse("9999-01-01T00:00:00Z"));
    return new KerberosTicket(
        encoded,
        new KerberosPrincipal(client.toString()),
        new KerberosPrincipal(service.toString()),
        key,
        keyType,
        null,
        always,
        always,
        never,
        null,
        null);
  }
}
