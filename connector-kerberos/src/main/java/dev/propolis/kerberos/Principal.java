package dev.propolis.kerberos;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.kerby.kerberos.kerb.type.base.NameType;
import org.apache.kerby.kerberos.kerb.type.base.PrincipalName;

/** A principal's full name, such as {@code hive/host@REALM}. */
record Principal(List<String> parts, String realm) {
  private static final String TICKET_GRANTING_SERVICE = "krbtgt";

  // Kerby encodes names as ASCII. The excluded characters would need escapes.
  private static final Pattern PART = Pattern.compile("[ -~&&[^/@\\\\]]+");
  private static final Pattern REALM = Pattern.compile("[!-~&&[^/@\\\\:]]+");

  static Principal parse(String name) {
    int at = name.lastIndexOf('@');
    List<String> parts = List.of(name.substring(0, Math.max(at, 0)).split("/", -1));
    String realm = name.substring(at + 1);
    if (!REALM.matcher(realm).matches() || !parts.stream().allMatch(PART.asMatchPredicate())) {
      throw KerberosException.invalid(
          "'%s' is not a usable principal. Write name@REALM or service/host@REALM, in ASCII."
              .formatted(name));
    }
    return new Principal(parts, realm);
  }

  /** The service whose tickets {@code issuer} gives out and the KDCs of {@code realm} accept. */
  static Principal ticketGranting(String realm, String issuer) {
    return parse(TICKET_GRANTING_SERVICE + "/" + realm + "@" + issuer);
  }

  boolean isTicketGranting() {
    return parts.size() == 2 && parts.get(0).equals(TICKET_GRANTING_SERVICE);
  }

  /** The realm in which a ticket for this ticket-granting service is good. */
  String grantingRealm() {
    return parts.get(1);
  }

  PrincipalName toKerby() {
    return new PrincipalName(
        parts, isTicketGranting() ? NameType.NT_SRV_INST : NameType.NT_PRINCIPAL);
  }

  @Override
  public String toString() {
    return String.join("/", parts) + "@" + realm;
  }
}
