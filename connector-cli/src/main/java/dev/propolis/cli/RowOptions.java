package dev.propolis.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick rows and columns. */
final class RowOptions {
  static final String WHERE = "Only these rows, such as \"day = '2026-03-01'\".";

  @Option(names = "--where", paramLabel = "EXPR", description = WHERE)
  @Nullable String where;

  @Option(
      names = "--columns",
      paramLabel = "A,B",
      split = ",",
      hideParamSyntax = true,
      description = "Only these columns.")
  String[] columns = {};
}
