package dev.propolis.testkit;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How a server is Kerberized. */
record Kerberos(TestKdc kdc, Protection protection) {
  /** Returns what every Kerberized server is told, and then {@code own}, as {@code key=value}. */
  List<String> settings(String... own) {
    return Stream.concat(
            Stream.of(
                SiteFiles.KRB5_CONF + "=" + kdc.krb5Conf(),
                "hadoop.security.authentication=kerberos"),
            Stream.of(own))
        .toList();
  }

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
