package dev.propolis.testkit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.orc.TypeDescription;

/** Where and how a table or a partition keeps its rows. */
record Storage(
    List<Column> columns,
    Location location,
    TableFormat format,
    FormatClasses classes,
    Map<String, String> serdeParameters,
    FileLayout layout) {

  Storage withColumns(List<Column> other) {
    return new Storage(other, location, format, classes, serdeParameters, layout);
  }

  Storage withLocation(Location other) {
    return new Storage(columns, other, format, classes, serdeParameters, layout);
  }

  Storage withFormat(TableFormat other) {
    return new Storage(columns, location, other, other.classes(), serdeParameters, layout);
  }

  /** Returns where a data file lies, given the file or its local copy. */
  String locationOf(Path file) {
    return location.child(String.valueOf(file.getFileName())).text();
  }

  RowWriter openWriter(Path file, TypeDescription rowType) throws IOException {
    return switch (format) {
      case PARQUET -> new ParquetRowWriter(file, rowType, layout);
      case ORC -> new OrcRowWriter(file, rowType, layout);
      case TEXTFILE -> new TextRowWriter(file);
    };
  }

  StorageDescriptor toThrift() {
    SerDeInfo serde = new SerDeInfo();
    serde.setSerializationLib(classes.serde());
    serde.setParameters(serdeParameters);

    StorageDescriptor descriptor = new StorageDescriptor();
    descriptor.setCols(Column.toThrift(columns));
    descriptor.setLocation(location.text());
    descriptor.setInputFormat(classes.inputFormat());
    descriptor.setOutputFormat(classes.outputFormat());
    descriptor.setSerdeInfo(serde);
    descriptor.setNumBuckets(-1);
    return descriptor;
  }
}
