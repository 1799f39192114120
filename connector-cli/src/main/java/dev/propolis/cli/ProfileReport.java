package dev.propolis.cli;

import static dev.propolis.cli.Reports.brief;
import static dev.propolis.cli.Reports.number;

import dev.propolis.result.FieldProfile;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.TableProfile;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Profiles for people to read. */
final class ProfileReport {
  private ProfileReport() {}

  static void print(ProfileResult result, Console console) {
    for (TableProfile profile : result.tables()) {
      Reports.printHeading(profile, console);
      if (!profile.fields().isEmpty()) {
        TextTable table =
            new TextTable(
                "FIELD",
                "TYPE",
                ">NULLS",
                ">DISTINCT",
                "MIN",
                "MEDIAN",
                "MAX",
                ">MEAN",
                ">STD DEV",
                "LENGTH",
                "HISTOGRAM",
                "MOST FREQUENT");
        profile.fields().forEach(field -> add(field, table));
        table.flush(console);
      }
      for (FieldProfile field : profile.fields()) {
        if (field.nanCount() + field.infiniteCount() > 0) {
          console.line(
              "Not finite in "
                  + field.name()
                  + ": "
                  + number(field.nanCount())
                  + " NaN, "
                  + number(field.infiniteCount())
                  + " infinite.");
        }
      }
      profile
          .correlations()
          .forEach(pair ->
              console.line(
                  String.format(
                      Locale.ROOT,
                      "Correlation of %s and %s: %.3f",
                      pair.field(),
                      pair.other(),
                      pair.coefficient())));
      profile
          .unreadFields()
          .forEach(field ->
              console.line(
                  "Unread: "
                      + field.name()
                      + ", because values of type "
                      + field.type()
                      + " are not decoded."));
      console.line("");
    }
    if (result.tables().isEmpty()) {
      console.line("There are no tables.");
    } else if (result.tables().stream()
        .flatMap(table -> table.fields().stream())
        .anyMatch(field -> !field.distinctIsExact())) {
      console.line("~ marks an estimate, and + a count that may be higher.");
    }
  }

  private static void add(FieldProfile field, TextTable table) {
    String about = field.distinctIsExact() ? "" : "~";
    String top =
        field.topValues().stream()
            .findFirst()
            .filter(first -> first.count() > 1)
            .map(first ->
                brief(first.value())
                    + " ("
                    + number(first.count())
                    + (field.distinctIsExact() ? ")" : "+)"))
            .orElse("");
    table.add(
        field.name(),
        field.type() + (field.label() == null ? "" : " (" + field.label() + ")"),
        number(field.nullCount()),
        field.distinctCount() == null ? "" : about + number(field.distinctCount()),
        brief(field.min()),
        field.median() == null ? "" : about + brief(field.median()),
        brief(field.max()),
        rounded(field.mean()),
        rounded(field.stdDev()),
        field.minLength() == null ? "" : field.minLength() + ".." + field.maxLength(),
        Sparkline.of(field.histogram()),
        top);
  }

  private static String rounded(@Nullable Double number) {
    if (number == null) {
      return "";
    }
    boolean ordinary = number == 0 || (Math.abs(number) >= 0.1 && Math.abs(number) < 1e12);
    return String.format(Locale.ROOT, ordinary ? "%,.2f" : "%.3g", number);
  }
}
