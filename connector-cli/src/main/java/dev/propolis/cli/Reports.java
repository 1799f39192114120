package dev.propolis.cli;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.internal.support.Wording;
import dev.propolis.result.Route;
import dev.propolis.result.TableResult;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the reports for people have in common. The JSON has more than they do. */
final class Reports {
  private static final int MAX_VALUE_LENGTH = 24;

  private Reports() {}

  static String name(TableResult table) {
    return (table.database().isEmpty() ? "" : table.database() + ".") + table.name();
  }

  static void printHeading(TableResult table, Console console) {
    Problem problem = table.problem();
    if (problem != null) {
      if (problem.code() != ErrorCode.DECLINED) {
        console.line(name(table));
      }
      printProblem(problem, console);
      return;
    }
    console.line(
        table.database()
            + "."
            + table.name()
            + ": "
            + Wording.count(table.rowCount(), "row")
            + "; read "
            + (table.route() == Route.NATIVE
                ? Wording.count(table.filesRead(), "file")
                    + ", "
                    + Wording.count(table.bytesRead(), "byte")
                : "through HiveServer2"));
    if (table.partial()) {
      console.line("Partial: a limit left some of the table unread.");
    }
    table.warnings().forEach(warning -> console.line("Warning: " + warning));
  }

  static void printProblem(Problem problem, Console console) {
    console.line(
        (problem.code() == ErrorCode.DECLINED ? "" : "Error (" + problem.code() + "): ")
            + problem.message());
  }

  static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Only text is shortened: a number cut short would read as another number. */
  static String brief(@Nullable Object value) {
    String text = value == null ? "" : Csv.asText(value);
    if (text.codePointCount(0, text.length()) <= MAX_VALUE_LENGTH
        || text.matches("[-\\d.: ]{1,41}")) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, MAX_VALUE_LENGTH - 3)) + "...";
  }
}
