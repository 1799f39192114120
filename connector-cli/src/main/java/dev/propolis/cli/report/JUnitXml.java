package dev.propolis.cli.report;

import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.result.CheckResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.Severity;
import dev.propolis.result.TableScan;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The verdicts of a scan as JUnit XML: a suite for each table, and a case for each check. */
public final class JUnitXml {
  private static final int REPLACEMENT_CHARACTER = 0xFFFD;

  private enum Outcome {
    PASSED,
    FAILURE,
    ERROR,
    SKIPPED
  }

  private record Case(String name, Outcome outcome, String type, String message) {}

  private JUnitXml() {}

  /**
   * Replaces the file at once. Of the rows, it holds only what the checks' messages do.
   *
   * @throws PropolisException if the file cannot be written
   */
  public static void write(ScanResult result, Path file) {
    List<Case> all = result.tables().stream().flatMap(table -> cases(table).stream()).toList();
    OutputFile.write(
        file,
        out -> {
          out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
          out.write("<testsuites name=\"propolis\"" + counts(all) + ">\n");
          for (TableScan table : result.tables()) {
            writeSuite(table, out);
          }
          out.write("</testsuites>\n");
        });
  }

  private static void writeSuite(TableScan table, Writer out) throws IOException {
    String name = table.database() + "." + table.name();
    List<Case> cases = cases(table);
    out.write("  <testsuite" + attribute("name", name) + counts(cases) + ">\n");
    for (Case test : cases) {
      out.write(
          "    <testcase"
              + attribute("classname", name)
              + attribute("name", test.name())
              + " time=\"0\"");
      out.write(
          test.outcome() == Outcome.PASSED
              ? "/>\n"
              : ">\n      " + verdict(test) + "\n    </testcase>\n");
    }
    List<String> notes = new ArrayList<>(table.warnings());
    if (table.partial()) {
      notes.add(0, "Only a part of the table was read.");
    }
    if (!notes.isEmpty()) {
      out.write("    <system-out>" + escaped(String.join("\n", notes)) + "</system-out>\n");
    }
    out.write("  </testsuite>\n");
  }

  /** Some CI systems show only the attribute, and others only the text. */
  private static String verdict(Case test) {
    String element = test.outcome().name().toLowerCase(Locale.ROOT);
    String type = test.outcome() == Outcome.SKIPPED ? "" : attribute("type", test.type());
    return "<"
        + element
        + type
        + attribute("message", test.message())
        + ">"
        + escaped(test.message())
        + "</"
        + element
        + ">";
  }

  private static List<Case> cases(TableScan table) {
    Problem problem = table.problem();
    // An empty suite would pass.
    if (problem != null && table.checks().isEmpty()) {
      return List.of(new Case("read", Outcome.ERROR, problem.code().name(), problem.message()));
    }
    return table.checks().stream().map(JUnitXml::caseOf).toList();
  }

  private static Case caseOf(CheckResult check) {
    String type =
        check.problem() == null ? check.status().toString() : check.problem().code().name();
    return switch (check.status()) {
      case PASSED -> new Case(check.id(), Outcome.PASSED, type, check.message());
      case ERROR -> new Case(check.id(), Outcome.ERROR, type, check.message());
      // The format has no warnings. A skipped case stands out, and fails no build.
      case FAILED, UNASSERTED ->
          check.severity() == Severity.WARN
              ? new Case(check.id(), Outcome.SKIPPED, type, "Warning: " + check.message())
              : new Case(check.id(), Outcome.FAILURE, type, check.message());
    };
  }

  private static String counts(List<Case> cases) {
    return attribute("tests", cases.size())
        + attribute("failures", count(cases, Outcome.FAILURE))
        + attribute("errors", count(cases, Outcome.ERROR))
        + attribute("skipped", count(cases, Outcome.SKIPPED))
        + attribute("time", 0);
  }

  private static long count(List<Case> cases, Outcome outcome) {
    return cases.stream().filter(test -> test.outcome() == outcome).count();
  }

  private static String attribute(String name, Object value) {
    return " " + name + "=\"" + escaped(value.toString()) + "\"";
  }

  private static String escaped(String text) {
    StringBuilder xml = new StringBuilder();
    text.codePoints()
        .forEach(c -> {
          switch (c) {
            case '&' -> xml.append("&amp;");
            case '<' -> xml.append("&lt;");
            case '>' -> xml.append("&gt;");
            case '"' -> xml.append("&quot;");
            case '\t', '\n', '\r' -> xml.append("&#").append(c).append(';');
            default -> xml.appendCodePoint(isAllowed(c) ? c : REPLACEMENT_CHARACTER);
          }
        });
    return xml.toString();
  }

  /** XML 1.0 has no way to write the others, not even as references. */
  private static boolean isAllowed(int c) {
    return (c >= 0x20 && c <= 0xD7FF) || (c >= 0xE000 && c <= 0xFFFD) || c >= 0x10000;
  }
}
