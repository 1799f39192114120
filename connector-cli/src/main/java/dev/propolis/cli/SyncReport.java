package dev.propolis.cli;

import static dev.propolis.cli.Reports.number;

import dev.propolis.result.Container;
import dev.propolis.result.DeclinedTable;
import dev.propolis.result.SyncResult;

/** A sync for people to read. */
final class SyncReport {
  private SyncReport() {}

  static void print(SyncResult result, Console console) {
    if (!result.containers().isEmpty()) {
      TextTable table =
          new TextTable(
              "TABLE",
              "ROUTE",
              "FORMAT",
              "KIND",
              ">FIELDS",
              "PARTITIONED BY",
              ">PARTITIONS",
              "LOCATION");
      for (Container container : result.containers()) {
        table.add(
            container.database() + "." + container.name(),
            container.route(),
            container.format(),
            container.location() == null ? "view" : container.managed() ? "managed" : "external",
            container.fields().size(),
            String.join(", ", container.partitionKeys()),
            container.partitionKeys().isEmpty() ? null : number(container.partitionCount()),
            container.location());
      }
      table.flush(console);
      console.line("");
    }
    for (DeclinedTable declined : result.declined()) {
      console.line(
          declined.database() + "." + declined.name() + " is declined (" + declined.reason() + ")");
      console.line("  " + declined.message());
      console.line("  " + declined.advice());
    }
    result.errors().forEach(error -> Reports.printProblem(error.problem(), console));
    console.line(summary(result));
  }

  static String summary(SyncResult result) {
    return "Tables: "
        + number(result.containers().size())
        + " readable, "
        + number(result.declined().size())
        + " declined"
        + (result.errors().isEmpty() ? "." : ", " + number(result.errors().size()) + " in error.");
  }
}
