package dev.propolis.testkit;

import java.util.Locale;

/** How a server is Kerberized. */
record Kerberos(TestKdc kdc, Protection protection) {
  String principal(String service) {
    return service + "/localhost@" + kdc.realm();
  }

  String principalPattern(String service) {
    return service + "/_HOST@" + kdc.realm();
  }

  String keytab(String service) {
    return kdc.addPrincipal(principal(service)).toString();
  }

  String protectionSetting() {
    return protection.name().toLowerCase(Locale.ROOT);
  }
}
