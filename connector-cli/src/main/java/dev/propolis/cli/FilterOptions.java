package dev.propolis.cli;

import dev.propolis.Read;
import dev.propolis.ReadingJob;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that give a filter, and fill in variables. */
final class FilterOptions {
  @Option(
      names = "--where",
      paramLabel = "EXPR",
      description = "Only these rows, such as \"day = '2026-03-01'\".")
  private @Nullable String where;

  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "The value of {{NAME}}. May be repeated.")
  private Map<String, String> values = new LinkedHashMap<>();

  @Option(
      names = "--as-of",
      paramLabel = "DATE",
      description = "Run as if today were that day, such as 2026-03-01.")
  private @Nullable LocalDate asOf;

  boolean isGiven() {
    return where != null;
  }

  <J extends ReadingJob<J, ?>> J applyTo(J job) {
    J result = asOf == null ? job : job.asOf(asOf);
    for (Map.Entry<String, String> value : values.entrySet()) {
      result = result.variable(value.getKey(), value.getValue());
    }
    return where == null ? result : result.where(where);
  }

  Read applyTo(Read read) {
    Read result = asOf == null ? read : read.asOf(asOf);
    for (Map.Entry<String, String> value : values.entrySet()) {
      result = result.variable(value.getKey(), value.getValue());
    }
    return where == null ? result : result.where(where);
  }
}
