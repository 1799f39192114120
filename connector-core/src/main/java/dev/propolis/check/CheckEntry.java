package dev.propolis.check;

import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the YAML of one check into a {@link Check}. */
final class CheckEntry {
  private static final Set<String> KEYS =
      Set.of(
          "rule_type",
          "container",
          "id",
          "description",
          "fields",
          "filter",
          "coverage",
          "properties",
          "anomaly_message_field",
          "tags",
          "status",
          "additional_metadata");
  private static final Map<String, String> ALIASES =
      Map.of("rule", "rule_type", "min_value", "min", "max_value", "max");
  private static final List<String> STATUSES = List.of("active", "draft", "invalid", "discarded");

  private CheckEntry() {}

  /** Absent if the check is not active. */
  static Optional<Check> toCheck(YamlNode entry) {
    Map<String, YamlNode> keys = entry.asMap(ALIASES);
    Map<String, String> origins = new HashMap<>(Map.of("", entry.origin()));
    keys.forEach(
        (key, value) -> {
          if (!KEYS.contains(key)) {
            throw value.invalid(
                "A check has no key "
                    + key
                    + "."
                    + (ALIASES.containsValue(key) || key.equals("value")
                        ? " Put it under properties."
                        : Wording.suggestion(key, KEYS)));
          }
          origins.put(key, value.origin());
        });
    keys.values().removeIf(YamlNode::isNull);

    String[] fields =
        keys.containsKey("fields")
            ? keys.get("fields").asTexts().toArray(String[]::new)
            : new String[0];
    Check check =
        Check.of(required(entry, keys, "rule_type"), required(entry, keys, "container"), fields);
    for (Map.Entry<String, YamlNode> key : keys.entrySet()) {
      YamlNode value = key.getValue();
      check =
          switch (key.getKey()) {
            case "id" -> check.withId(value.asText());
            case "filter" -> value.asText().isBlank() ? check : check.where(value.asText());
            case "coverage" -> withCoverage(check, value);
            case "anomaly_message_field" -> check.withMessageField(value.asText());
            case "properties" -> withProperties(check, value, origins);
            case "additional_metadata" -> keys.containsKey("id") ? check : withUid(check, value);
            default -> check;
          };
    }
    return isActive(keys.get("status"))
        ? Optional.of(check.withOrigins(origins))
        : Optional.empty();
  }

  private static String required(YamlNode entry, Map<String, YamlNode> keys, String key) {
    YamlNode value = keys.get(key);
    if (value == null) {
      throw entry.invalid("This check needs a " + key + ".");
    }
    return value.asText().strip();
  }

  private static Check withCoverage(Check check, YamlNode value) {
    try {
      return check.withCoverage(new BigDecimal(value.asText().strip()).doubleValue());
    } catch (NumberFormatException | PropolisException e) {
      throw value.invalid(
          "Coverage is a share from 0 to 1, such as 0.99, but is " + value.asText() + ".");
    }
  }

  private static Check withProperties(
      Check check, YamlNode properties, Map<String, String> origins) {
    Check result = check;
    for (Map.Entry<String, YamlNode> property : properties.asMap(ALIASES).entrySet()) {
      YamlNode value = property.getValue();
      origins.put(property.getKey(), value.origin());
      if (!value.isNull()) {
        result =
            result.property(property.getKey(), value.isScalar() ? value.asText() : value.asTexts());
      }
    }
    return result;
  }

  private static Check withUid(Check check, YamlNode metadata) {
    YamlNode uid = metadata.asMap(Map.of()).get("_qualytics_check_uid");
    return uid == null || uid.isNull() ? check : check.withId(uid.asText());
  }

  private static boolean isActive(@Nullable YamlNode status) {
    if (status == null) {
      return true;
    }
    String name = status.asText().strip().toLowerCase(Locale.ROOT);
    if (!STATUSES.contains(name)) {
      throw status.invalid(
          "There is no status " + status.asText() + "." + Wording.suggestion(name, STATUSES));
    }
    return name.equals("active");
  }
}
