package dev.propolis.kerberos;

import org.jspecify.annotations.Nullable;

/** A Kerberos failure. The message says what to change and never holds a key. */
public final class KerberosException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The kind of failure. */
  public enum Reason {
    /** The keytab, the krb5.conf, a principal's name or a JVM flag cannot be used. */
    INVALID_SETTING,
    /** An open identity knows the same realm by other KDCs. */
    REALM_CLASH,
    /** No KDC gave a usable answer in time. */
    KDC_UNREACHABLE,
    /** The KDC does not accept the principal or its key. */
    LOGIN_REJECTED,
    /** The KDC has no ticket to give for the service or its realm. */
    UNKNOWN_SERVICE,
    /** This machine's clock is too far from the KDC's. */
    CLOCK_SKEW
  }

  private final Reason reason;

  KerberosException(Reason reason, String message) {
    this(reason, message, null);
  }

  KerberosException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  static KerberosException invalid(String message) {
    return new KerberosException(Reason.INVALID_SETTING, message);
  }

  public Reason reason() {
    return reason;
  }
}
