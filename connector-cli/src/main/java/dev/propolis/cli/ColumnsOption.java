package dev.propolis.cli;

import picocli.CommandLine.Option;

/** The option that picks columns. */
final class ColumnsOption {

  @Option(
      names = "--columns",
      paramLabel = "A,B",
      split = ",",
      hideParamSyntax = true,
      description = "Only these columns.")
  String[] names = {};
}
