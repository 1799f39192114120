package dev.propolis.internal.catalog;

import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where and how a table or partition is stored. What the metastore lacks is the empty string. */
public record Descriptor(
    String location, String inputFormat, String serde, Map<String, String> serdeParameters)
    implements Serializable {
  public static final String PARQUET_INPUT_FORMAT =
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat";
  public static final String PARQUET_OUTPUT_FORMAT =
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat";
  public static final String PARQUET_SERDE =
      "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe";

  private static final Set<String> PARQUET_INPUT_FORMATS =
      Set.of(
          PARQUET_INPUT_FORMAT,
          "parquet.hive.DeprecatedParquetInputFormat",
          "parquet.hive.MapredParquetInputFormat");
  private static final Set<String> PARQUET_SERDES =
      Set.of(PARQUET_SERDE, "parquet.hive.serde.ParquetHiveSerDe");

  /** The formats that are read. */
  public enum Format {
    PARQUET,
    ORC
  }

  /** Present only if both classes are known to belong to the same readable format. */
  public Optional<Format> format() {
    if (PARQUET_INPUT_FORMATS.contains(inputFormat) && PARQUET_SERDES.contains(serde)) {
      return Optional.of(Format.PARQUET);
    }
    boolean isOrc =
        inputFormat.equals("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat")
            && serde.equals("org.apache.hadoop.hive.ql.io.orc.OrcSerde");
    return isOrc ? Optional.of(Format.ORC) : Optional.empty();
  }

  public boolean isText() {
    return inputFormat.equals("org.apache.hadoop.mapred.TextInputFormat");
  }

  /** The format for people to read: its usual name, or else the class of its input format. */
  public String formatName() {
    return format().map(Format::name).orElse(isText() ? "TEXTFILE" : inputFormat);
  }
}
