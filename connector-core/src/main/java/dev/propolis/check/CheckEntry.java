package dev.propolis.check;

import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import dev.propolis.internal.yaml.YamlNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the YAML of one check into a {@link Check}, which takes any mistakes along. */
final class CheckEntry {
  static final String UID = "_qualytics_check_uid";
  static final List<String> OPTIONS = List.of("severity", "group_by", "missing_values", "on_null");
  static final List<String> KEYS =
      Stream.concat(
              Stream.of(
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
                  "additional_metadata"),
              OPTIONS.stream())
          .toList();
  private static final Map<String, String> ALIASES =
      Map.of("rule", "rule_type", "min_value", "min", "max_value", "max");
  private static final List<String> STATUSES = List.of("active", "draft", "invalid", "discarded");

  private final Map<String, String> origins = new HashMap<>();
  private final List<String> mistakes = new ArrayList<>();
  private Check check = Check.of("", "");
  private boolean active = true;

  private CheckEntry() {}

  /** Absent if the check is not active, unless those are wanted too. */
  static Optional<Check> toCheck(YamlNode node, boolean evenInactive) {
    CheckEntry entry = new CheckEntry();
    entry.origins.put("", node.origin());
    entry.attempt(() -> entry.read(node));
    return entry.active || evenInactive
        ? Optional.of(entry.check.withOrigins(entry.origins).withMistakes(entry.mistakes))
        : Optional.empty();
  }

  private void attempt(Runnable step) {
    try {
      step.run();
    } catch (PropolisException e) {
      mistakes.add(e.problem().message());
    }
  }

  private void read(YamlNode node) {
    Map<String, YamlNode> keys = node.asMap(ALIASES);
    keys.forEach((key, value) -> origins.put(key, value.origin()));
    keys.entrySet().removeIf(key -> KEYS.contains(key.getKey()) && key.getValue().isNull());
    attempt(() -> check = Check.of(required(node, keys, "rule_type"), ""));
    attempt(() -> check = check.withTable(required(node, keys, "container")));
    keys.forEach((key, value) -> attempt(() -> check = with(key, value)));
  }

  private static String required(YamlNode entry, Map<String, YamlNode> keys, String key) {
    YamlNode value = keys.get(key);
    if (value == null || value.asText().isBlank()) {
      throw entry.invalid("This check needs a " + key + ".");
    }
    return value.asText().strip();
  }

  private Check with(String key, YamlNode value) {
    if (!KEYS.contains(key)) {
      throw value.invalid(
          "A check has no key "
              + key
              + "."
              + (ALIASES.containsValue(key) || key.equals("value")
                  ? " Put it under properties."
                  : Wording.suggestion(key, KEYS)));
    }
    return switch (key) {
      case "fields" -> check.withFields(value.asTexts());
      case "id" -> check.withId(value.asText());
      case "description" -> check.withDescription(value.asText());
      case "tags" -> check.withTags(value.asTexts());
      case "filter" -> value.asText().isBlank() ? check : check.where(value.asText());
      case "coverage" -> withCoverage(value);
      case "anomaly_message_field" -> check.withMessageField(value.asText());
      case "properties" -> withProperties(value);
      case "additional_metadata" -> withMetadata(value);
      case "status" -> withStatus(value);
      default -> OPTIONS.contains(key) ? check.property(key, value.asValue(0)) : check;
    };
  }

  private Check withCoverage(YamlNode value) {
    try {
      return check.withCoverage(new BigDecimal(value.asText().strip()).doubleValue());
    } catch (NumberFormatException | PropolisException e) {
      throw value.invalid(
          "Coverage is a share from 0 to 1, such as 0.99, but is " + value.asText() + ".");
    }
  }

  private Check withProperties(YamlNode properties) {
    Check result = check;
    for (Map.Entry<String, YamlNode> property : properties.asMap(ALIASES).entrySet()) {
      YamlNode value = property.getValue();
      origins.put(property.getKey(), value.origin());
      result = value.isNull() ? result : result.property(property.getKey(), value.asValue(0));
    }
    return result;
  }

  private Check withMetadata(YamlNode metadata) {
    Check result = check;
    for (Map.Entry<String, YamlNode> entry : metadata.asMap(Map.of()).entrySet()) {
      YamlNode value = entry.getValue();
      result =
          value.isScalar() && !value.isNull()
              ? result.withMetadata(entry.getKey(), value.asText())
              : result;
    }
    String uid = result.metadata().get(UID);
    return uid == null || result.hasOwnId() ? result : result.withId(uid);
  }

  private Check withStatus(YamlNode status) {
    String name = status.asText().strip().toLowerCase(Locale.ROOT);
    if (!STATUSES.contains(name)) {
      throw status.invalid(
          "There is no status " + status.asText() + "." + Wording.suggestion(name, STATUSES));
    }
    active = name.equals("active");
    return check;
  }
}
