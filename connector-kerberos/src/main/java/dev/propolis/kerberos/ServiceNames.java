package dev.propolis.kerberos;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Completes a service principal with its host and its realm. */
final class ServiceNames {
  private static final String HOST_PLACEHOLDER = "_HOST";

  private ServiceNames() {}

  static Optional<String> realmIn(String pattern) {
    return pattern.contains("@") ? Optional.of(Principal.parse(pattern).realm()) : Optional.empty();
  }

  static Principal resolve(String pattern, String host, Krb5Conf conf, String fallbackRealm) {
    int at = pattern.indexOf('@');
    String name = at < 0 ? pattern : pattern.substring(0, at);
    List<String> parts = new ArrayList<>(List.of(name.split("/", -1)));
    parts.replaceAll(part -> part.equals(HOST_PLACEHOLDER) ? host.toLowerCase(Locale.ROOT) : part);
    String realm =
        realmIn(pattern)
            .or(() -> conf.realmOfHost(parts.size() > 1 ? parts.get(1) : host))
            .orElse(fallbackRealm);
    return Principal.parse(String.join("/", parts) + "@" + realm);
  }
}
