package dev.propolis.format;

/** Which of Hive's readers a file goes through. They differ in what they convert and match. */
public enum Dialect {
  PARQUET,
  ORC,
  /** ORC, in a table with {@code orc.schema.evolution.case.sensitive=false}. */
  ORC_IGNORING_CASE
}
