package dev.propolis.kerberos;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** SASL's qualities of protection, with their bits from RFC 4752. */
enum Protection {
  AUTHENTICATION("auth", 1),
  INTEGRITY("auth-int", 2),
  PRIVACY("auth-conf", 4);

  private final String qop;
  private final int bit;

  Protection(String qop, int bit) {
    this.qop = qop;
    this.bit = bit;
  }

  static List<Protection> parseList(String qops) {
    return Arrays.stream(qops.split(",", -1)).map(Protection::parse).toList();
  }

  private static Protection parse(String qop) {
    for (Protection protection : values()) {
      if (protection.qop.equals(qop.strip().toLowerCase(Locale.ROOT))) {
        return protection;
      }
    }
    throw KerberosException.invalid(
        "'" + qop + "' is not a quality of protection. Use auth, auth-int or auth-conf.");
  }

  static List<Protection> inMask(int mask) {
    return Arrays.stream(values()).filter(protection -> (mask & protection.bit) != 0).toList();
  }

  int bit() {
    return bit;
  }

  @Override
  public String toString() {
    return qop;
  }
}
