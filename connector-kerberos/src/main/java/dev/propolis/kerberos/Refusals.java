package dev.propolis.kerberos;

import dev.propolis.kerberos.KerberosException.Reason;
import java.time.Duration;
import org.apache.kerby.kerberos.kerb.type.base.KrbError;

/** Turns a KDC's refusals into messages that say what to change. */
final class Refusals {
  private static final int MAX_TEXT_LENGTH = 200;

  private Refusals() {}

  static KerberosException ofLogin(Principal user, KrbError error) {
    return switch (error.getErrorCode()) {
      case KDC_ERR_PREAUTH_FAILED, KRB_AP_ERR_BAD_INTEGRITY, KRB_AP_ERR_MODIFIED -> wrongKey(user);
      case KDC_ERR_ETYPE_NOSUPP -> noCommonKeyType(user);
      case KDC_ERR_C_PRINCIPAL_UNKNOWN ->
          rejected(
              "The KDC does not know the principal %s. Check the keytab, and that the krb5.conf"
                  + " names this realm's KDC.",
              user);
      case KDC_ERR_CLIENT_REVOKED, KDC_ERR_NAME_EXP ->
          rejected("The account %s is locked, disabled or expired. Have it enabled.", user);
      case KDC_ERR_KEY_EXPIRED ->
          rejected("The key of %s has expired. Have a new keytab exported.", user);
      default ->
          rejected(
              "The KDC refused the login of %s: %s. Check the account and the KDC's log.",
              user, describe(error));
    };
  }

  static KerberosException ofTicket(Principal user, Principal service, KrbError error) {
    return switch (error.getErrorCode()) {
      case KDC_ERR_S_PRINCIPAL_UNKNOWN -> unknownService(service);
      case KDC_ERR_ETYPE_NOSUPP ->
          new KerberosException(
              Reason.UNKNOWN_SERVICE,
              "The KDC has no AES ticket for %s. Have AES enabled for that account."
                  .formatted(service));
      default ->
          rejected(
              "The KDC refused %s a ticket for %s: %s. Check both accounts and the KDC's log.",
              user, service, describe(error));
    };
  }

  static KerberosException wrongKey(Principal user) {
    return rejected(
        "The keytab's key for %s is not the one that the KDC has. Export the keytab again; each"
            + " export or change of password outdates the earlier ones.",
        user);
  }

  static KerberosException noCommonKeyType(Principal user) {
    return rejected(
        "The KDC accepts none of the keytab's key types for %s. Have aes256-cts-hmac-sha1-96"
            + " enabled for the account, and export the keytab again.",
        user);
  }

  static KerberosException unknownService(Principal service) {
    String message =
        service.isTicketGranting()
            ? ("The KDC knows no trust that leads to the realm %s (tried %s). Check the service"
                    + " principal's realm, and [capaths] in the krb5.conf.")
                .formatted(service.grantingRealm(), service)
            : ("The KDC does not know the service principal %s. Check the service principal, and"
                    + " use the host name by which the server is registered.")
                .formatted(service);
    return new KerberosException(Reason.UNKNOWN_SERVICE, message);
  }

  static KerberosException clockSkew(String realm, Duration kdcLead) {
    return new KerberosException(
        Reason.CLOCK_SKEW,
        "This machine's clock is %s seconds %s the KDC of %s. Synchronise the clocks."
            .formatted(
                kdcLead.abs().toSeconds(), kdcLead.isNegative() ? "ahead of" : "behind", realm));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
  private static KerberosException rejected(String format, Object... arguments) {
    return new KerberosException(Reason.LOGIN_REJECTED, format.formatted(arguments));
  }

  private static String describe(KrbError error) {
    String code = error.getErrorCode().name();
    if (error.getEtext() == null) {
      return code;
    }
    String text = error.getEtext().replaceAll("[^ -~]", "");
    return code + " (" + text.substring(0, Math.min(text.length(), MAX_TEXT_LENGTH)) + ")";
  }
}
