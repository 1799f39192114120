package dev.propolis.internal.rules;

import dev.propolis.internal.expr.LikePattern;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.internal.scan.Claim;
import dev.propolis.internal.scan.Judgement;
import dev.propolis.internal.scan.RuleType;
import dev.propolis.internal.support.Wording;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The rules on a table's columns, partition keys included. They read no row. */
final class SchemaRules {
  static final List<RuleType> ALL =
      List.of(
          RuleType.of("expectedSchema", "list allow_other_fields", SchemaRules::expected)
              .together(),
          RuleType.of("fieldCount", "value", SchemaRules::fieldCount).together(),
          RuleType.of(
                  "schemaMatches",
                  "columns forbidden ordered allow_other_fields",
                  SchemaRules::matches)
              .together());

  private SchemaRules() {}

  private static Claim fieldCount(CheckView check) {
    int found = check.schema().fields().size();
    boolean passed = found == check.count("value");
    return Claim.known(
        Claim.Kind.SCHEMA,
        Judgement.of(
            passed,
            "The table has "
                + Wording.count(found, "column")
                + (passed ? "." : ", but must have " + check.count("value") + ".")));
  }

  private static Claim expected(CheckView check) {
    return verdict(
        Claim.Kind.PRECONDITION, absentAndUnexpected(check, lowered(check.list("list"))));
  }

  private static Claim matches(CheckView check) {
    List<String> written = check.keys("columns");
    List<String> names = lowered(written);
    List<String> forbidden = lowered(check.items("forbidden"));
    if (names.isEmpty() && forbidden.isEmpty()) {
      throw check.invalid(
          "properties", "schemaMatches needs the property columns, forbidden or both.");
    }
    Map<String, HiveType> actual = typesOf(check);
    List<String> faults = absentAndUnexpected(check, names);
    for (int i = 0; i < names.size(); i++) {
      String text = check.text("columns." + written.get(i));
      HiveType wanted = HiveType.parse(text.strip());
      HiveType found = actual.get(names.get(i));
      if (!text.equalsIgnoreCase("any")
          && found != null
          && !found.toString().equalsIgnoreCase(wanted.toString())) {
        if (wanted.kind() == HiveType.Kind.OTHER) {
          throw check.invalid(
              "columns",
              "'"
                  + text
                  + "' is no Hive type. Between braces, a type with a comma goes in quotes.");
        }
        faults.add(names.get(i) + " is " + found + ", not " + wanted);
      }
    }
    actual.keySet().stream()
        .filter(name -> forbidden.stream().anyMatch(glob -> LikePattern.ofGlob(glob).matches(name)))
        .forEach(name -> faults.add(name + " is forbidden"));
    List<String> order = actual.keySet().stream().filter(names::contains).toList();
    if (check.flag("ordered", false)
        && !order.equals(names.stream().filter(actual::containsKey).toList())) {
      faults.add("the order is " + String.join(", ", order));
    }
    return verdict(Claim.Kind.SCHEMA, faults);
  }

  private static List<String> absentAndUnexpected(CheckView check, List<String> names) {
    Map<String, HiveType> actual = typesOf(check);
    List<String> faults = new ArrayList<>();
    names.stream()
        .filter(name -> !actual.containsKey(name))
        .forEach(name -> faults.add(name + " is missing"));
    if (!check.flag("allow_other_fields", true)) {
      lowered(check.schema().fields().stream().map(Field::name).toList()).stream()
          .filter(column -> names.stream().noneMatch(name -> (name + ".").startsWith(column + ".")))
          .forEach(column -> faults.add(column + " is not expected"));
    }
    return faults;
  }

  /** In order, with each struct followed by its members. */
  private static Map<String, HiveType> typesOf(CheckView check) {
    Map<String, HiveType> types = new LinkedHashMap<>();
    check.schema().fields().stream()
        .flatMap(Schema::withMembers)
        .forEach(field -> types.put(field.name().toLowerCase(Locale.ROOT), field.type()));
    return types;
  }

  private static List<String> lowered(List<String> names) {
    return names.stream().map(name -> name.strip().toLowerCase(Locale.ROOT)).toList();
  }

  private static Claim verdict(Claim.Kind kind, List<String> faults) {
    return Claim.known(
        kind,
        Judgement.of(
            faults.isEmpty(),
            faults.isEmpty()
                ? "The columns are as expected."
                : "The columns differ: " + String.join("; ", faults) + "."));
  }
}
