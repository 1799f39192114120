package dev.propolis.cli;

import static dev.propolis.cli.Reports.number;

import dev.propolis.result.Plan;

/** A plan for people to read. */
final class PlanReport {
  private PlanReport() {}

  static void print(Plan plan, Console console) {
    TextTable table =
        new TextTable("TABLE", "ROUTE", ">COLUMNS", ">PARTITIONS", ">FILES", ">BYTES", "NOTE");
    for (Plan.TablePlan read : plan.tables()) {
      String note =
          read.problem() != null
              ? read.problem().message()
              : read.referencedBy() != null
                  ? "for " + read.referencedBy()
                  : read.partial() ? "partial" : "";
      table.add(
          read.database() + "." + read.name(),
          read.route(),
          read.columns().size(),
          number(read.partitions().size()),
          number(read.files()),
          number(read.bytes()),
          note);
    }
    table.flush(console);
    plan.mistakes().forEach(mistake -> console.line(describe(mistake)));
    console.line("No data was read.");
  }

  static String describe(Plan.Mistake mistake) {
    return "Error ("
        + mistake.problem().code()
        + ") in "
        + mistake.checkId()
        + ": "
        + mistake.problem().message();
  }
}
