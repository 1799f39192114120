package dev.propolis.cli.report;

/** How much the report holds of one table, from the most to the least. */
enum Detail {
  FULL(200, 10, 1_000, 400),
  /** From here on without passed checks, frequent values and the figures of histograms. */
  REDUCED(50, 3, 200, 90),
  BRIEF(10, 1, 50, 30),
  MINIMAL(3, 0, 0, 7),
  NAME_ONLY(0, 0, 0, 0);

  /** The most anomalies, and likewise checks, reasons for lost points and warnings. */
  final int findings;

  final int rowsOfAnomaly;
  final int fields;
  final int days;

  Detail(int findings, int rowsOfAnomaly, int fields, int days) {
    this.findings = findings;
    this.rowsOfAnomaly = rowsOfAnomaly;
    this.fields = fields;
    this.days = days;
  }
}
