package dev.propolis.internal.catalog;

import dev.propolis.error.DeclineReason;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Decides, from metadata alone, whether a table's files would give Hive's answer. */
public final class Classifier {
  private static final String PROVIDER = "spark.sql.sources.provider";
  private static final String COPY = "copy it to an external Parquet or ORC table.";
  private static final String OTHER_ENGINE =
      "Query it with an engine that reads that format, or " + COPY;
  private static final String THROUGH_HIVE =
      "Read it through HiveServer2 (--hiveserver2), or " + COPY;

  static final String ICEBERG_HANDLER = "org.apache.iceberg.mr.hive.HiveIcebergStorageHandler";
  static final String DELTA_HANDLER = "io.delta.hive.DeltaStorageHandler";
  static final String PAIMON_HANDLER = "org.apache.paimon.hive.PaimonStorageHandler";

  static final String PAIMON_INPUT_FORMAT = "org.apache.paimon.hive.mapred.PaimonInputFormat";
  static final String SYMLINK_INPUT_FORMAT = "org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat";

  private static final Decline HUDI =
      new Decline(
          DeclineReason.HUDI,
          "It is stored as Hudi, whose files also hold old versions of each record.",
          OTHER_ENGINE);
  private static final Decline PAIMON =
      new Decline(
          DeclineReason.PAIMON,
          "It is stored as Paimon, whose snapshots say which files count.",
          OTHER_ENGINE);

  private final LocationPolicy locations;

  public Classifier(LocationPolicy locations) {
    this.locations = locations;
  }

  public LocationPolicy locations() {
    return locations;
  }

  /** Order matters: a Delta table, for one, is registered under the classes of a SequenceFile. */
  public Optional<Decline> classify(TableRecord table) {
    Descriptor descriptor = table.descriptor();
    return byType(table)
        .or(() -> byTransactions(table))
        .or(() -> byTableFormat(table))
        .or(() -> byInputFormat(descriptor))
        .or(() -> bySparkMetadata(table))
        .or(() -> byFileFormat(descriptor))
        .or(() -> bySkippedLines(table::parameter))
        .or(() -> locations.check(descriptor.location()));
  }

  /** One partition that cannot be read declines the table: it is never just left out. */
  public Optional<Decline> classify(TableRecord table, PartitionRecord partition) {
    Descriptor descriptor = partition.descriptor();
    return byInputFormat(descriptor)
        .or(() -> byFileFormat(descriptor))
        .or(() -> byArchive(partition))
        .or(() ->
            bySkippedLines(key ->
                partition
                    .parameters()
                    .getOrDefault(key, descriptor.serdeParameters().getOrDefault(key, ""))))
        .or(() -> locations.check(descriptor.location()))
        .map(decline ->
            new Decline(
                decline.reason(),
                "Partition " + PartitionNames.of(table, partition) + ": " + decline.message(),
                decline.advice() + " A filter that rules the partition out also works."));
  }

  /** Throws if the table is declined. */
  public void require(TableRecord table) {
    Decline.requireNone(classify(table), table);
  }

  /** Throws if the partition is declined. */
  public void require(TableRecord table, PartitionRecord partition) {
    Decline.requireNone(classify(table, partition), table);
  }

  private static Optional<Decline> byType(TableRecord table) {
    return switch (table.type()) {
      case "MANAGED_TABLE", "EXTERNAL_TABLE" -> Optional.empty();
      case "VIRTUAL_VIEW" ->
          decline(
              DeclineReason.VIEW,
              "It is a view, and has no files.",
              "Watch the tables that it selects from, or read it through HiveServer2 (--hiveserver2).");
      case "MATERIALIZED_VIEW" ->
          decline(
              DeclineReason.VIEW,
              "It is a materialized view, whose files may be out of date.",
              "Watch the tables that it is built from, or read it through HiveServer2 (--hiveserver2).");
      default ->
          decline(
              DeclineReason.VIEW,
              "Its type is '"
                  + table.type()
                  + "', which is neither a managed nor an external table.",
              THROUGH_HIVE);
    };
  }

  private static Optional<Decline> byTransactions(TableRecord table) {
    if (table.parameter("transactional_properties").equalsIgnoreCase("insert_only")) {
      return decline(
          DeclineReason.ACID,
          "It is a transactional, insert-only ACID table, whose files may hold rows that were never committed.",
          THROUGH_HIVE);
    }
    return table.parameter("transactional").equalsIgnoreCase("true")
        ? decline(
            DeclineReason.ACID,
            "It is a transactional ACID table, whose files still hold deleted and replaced rows.",
            THROUGH_HIVE)
        : Optional.empty();
  }

  static Optional<Decline> byTableFormat(TableRecord table) {
    String handler = table.parameter("storage_handler");
    String tableType = table.parameter("table_type");
    String provider = table.parameter(PROVIDER);
    if (!Set.of("", ICEBERG_HANDLER, DELTA_HANDLER, PAIMON_HANDLER).contains(handler)) {
      return decline(
          DeclineReason.STORAGE_HANDLER,
          "Its rows are kept behind the storage handler " + handler + ".",
          "Watch the system that holds them, or read it through HiveServer2 (--hiveserver2).");
    }
    if (tableType.equalsIgnoreCase("iceberg")
        || !table.parameter("metadata_location").isEmpty()
        || handler.equals(ICEBERG_HANDLER)) {
      return decline(
          DeclineReason.ICEBERG,
          "It is an Iceberg table, whose snapshots say which files and rows count.",
          OTHER_ENGINE);
    }
    if (provider.equalsIgnoreCase("delta")
        || tableType.equalsIgnoreCase("delta")
        || handler.equals(DELTA_HANDLER)) {
      return decline(
          DeclineReason.DELTA,
          "It is a Delta table, whose log says which files and rows count.",
          OTHER_ENGINE);
    }
    if (provider.equalsIgnoreCase("hudi") || isHudi(table.descriptor())) {
      return Optional.of(HUDI);
    }
    return tableType.equalsIgnoreCase("paimon") || handler.equals(PAIMON_HANDLER)
        ? Optional.of(PAIMON)
        : Optional.empty();
  }

  static boolean isHudi(Descriptor descriptor) {
    return descriptor.inputFormat().startsWith("org.apache.hudi.")
        || descriptor.inputFormat().startsWith("com.uber.hoodie.");
  }

  private static Optional<Decline> byInputFormat(Descriptor descriptor) {
    return switch (descriptor.inputFormat()) {
      case PAIMON_INPUT_FORMAT -> Optional.of(PAIMON);
      case SYMLINK_INPUT_FORMAT ->
          decline(
              DeclineReason.FORMAT,
              "Its files are symlink manifests: lists of paths, not data.",
              "Register an external table over the data files, or read it through HiveServer2 (--hiveserver2).");
      default -> isHudi(descriptor) ? Optional.of(HUDI) : Optional.empty();
    };
  }

  static Optional<Decline> bySparkMetadata(TableRecord table) {
    String provider = table.parameter(PROVIDER);
    if (provider.isEmpty()) {
      return Optional.empty();
    }
    if (table.columns().equals(List.of(new Field("col", HiveType.array(HiveType.STRING))))
        || table.descriptor().location().endsWith("-__PLACEHOLDER__")) {
      return decline(
          DeclineReason.SPARK_SCHEMA,
          "Spark registered it with a placeholder, and keeps the true schema where Hive does not look.",
          "Register an external Hive table over the same files.");
    }
    boolean partitioned =
        !table.partitionKeys().isEmpty()
            || isPositive(table.parameter("spark.sql.sources.schema.numPartCols"));
    return partitioned
            && !provider.equalsIgnoreCase("hive")
            && !table.parameter("spark.sql.partitionProvider").equalsIgnoreCase("catalog")
        ? decline(
            DeclineReason.SPARK_PARTITIONS,
            "Spark does not keep its partitions in the metastore, so the list there is empty or stale.",
            "Run MSCK REPAIR TABLE on it in Spark.")
        : Optional.empty();
  }

  private static Optional<Decline> byFileFormat(Descriptor descriptor) {
    if (descriptor.isText()) {
      return decline(
          DeclineReason.TEXTFILE,
          "It is stored as TEXTFILE, which only its serde can parse as Hive does.",
          THROUGH_HIVE);
    }
    return descriptor.format().isPresent()
        ? Optional.empty()
        : decline(
            DeclineReason.FORMAT,
            "Its input format '"
                + descriptor.inputFormat()
                + "' and serde '"
                + descriptor.serde()
                + "' are not those of Parquet or ORC.",
            THROUGH_HIVE);
  }

  private static Optional<Decline> byArchive(PartitionRecord partition) {
    return "true".equalsIgnoreCase(partition.parameters().get("is_archived"))
            || partition.descriptor().location().regionMatches(true, 0, "har:", 0, 4)
        ? decline(
            DeclineReason.ARCHIVED,
            "It is packed into a Hadoop archive.",
            "Restore it with ALTER TABLE ... UNARCHIVE PARTITION.")
        : Optional.empty();
  }

  private static Optional<Decline> bySkippedLines(UnaryOperator<String> parameters) {
    return Stream.of("skip.header.line.count", "skip.footer.line.count")
        .filter(key -> isPositive(parameters.apply(key)))
        .findFirst()
        .map(key ->
            new Decline(
                DeclineReason.SKIPPED_LINES,
                "It sets " + key + ", which Hive versions treat differently on Parquet and ORC.",
                "Remove that property."));
  }

  private static boolean isPositive(String number) {
    return number.strip().matches("\\+?0*[1-9]\\d*");
  }

  private static Optional<Decline> decline(DeclineReason reason, String message, String advice) {
    return Optional.of(new Decline(reason, message, advice));
  }
}
