package dev.propolis.testkit;

/** The file formats in which fixtures are written. */
public enum TableFormat {
  /** Parquet with Snappy compression. */
  PARQUET,
  /** ORC with zlib compression. */
  ORC,
  /** Lines of text with Hive's default delimiters. */
  TEXTFILE;

  FormatClasses classes() {
    return switch (this) {
      case PARQUET ->
          new FormatClasses(
              "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
              "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat",
              "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe");
      case ORC ->
          new FormatClasses(
              "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
              "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat",
              "org.apache.hadoop.hive.ql.io.orc.OrcSerde");
      case TEXTFILE ->
          new FormatClasses(
              "org.apache.hadoop.mapred.TextInputFormat",
              "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
              "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe");
    };
  }
}
