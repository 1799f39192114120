package dev.propolis.error;

/** The kinds of table whose files would not give Hive's answer, or may not be opened. */
public enum DeclineReason {
  /** A view or a materialized view. */
  VIEW,
  /** A transactional table, full or insert-only. */
  ACID,
  STORAGE_HANDLER,
  ICEBERG,
  DELTA,
  HUDI,
  PAIMON,
  /** A Spark table whose true schema is not in the metastore's columns. */
  SPARK_SCHEMA,
  /** A Spark table whose partitions the metastore does not track. */
  SPARK_PARTITIONS,
  TEXTFILE,
  /** Any other format than Parquet and ORC. */
  FORMAT,
  /** A partition that was packed into a Hadoop archive. */
  ARCHIVED,
  /** A table that tells Hive to skip header or footer lines. */
  SKIPPED_LINES,
  /** A location that is missing, or that the connection may not or cannot open. */
  LOCATION
}
