package dev.propolis.internal.write;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.LocationPolicy;
import dev.propolis.internal.catalog.TableEditor;
import dev.propolis.internal.source.Warehouse;
import dev.propolis.type.Field;
import java.util.List;
import java.util.UUID;

/** Creates an external Parquet table that starts without rows. */
public final class NewTable {
  private NewTable() {}

  public static void createIfMissing(
      Warehouse warehouse, String database, String name, List<Field> columns) {
    if (warehouse.catalog().tableNames(database).contains(name)) {
      return;
    }
    TableEditor editor = warehouse.catalog().editor();
    // A leading underscore would hide the directory, and no table's usual one has a hyphen.
    String usual = editor.locationOf(database).replaceFirst("/+$", "") + "/results-" + name;
    LocationPolicy policy = warehouse.classifier().locations();
    policy
        .check(usual)
        .ifPresent(decline -> {
          throw new PropolisException(
              ErrorCode.NOT_WRITABLE,
              "Cannot create "
                  + database
                  + "."
                  + name
                  + ". "
                  + decline.message()
                  + " "
                  + decline.advice());
        });
    // A dropped external table leaves its files.
    boolean isTaken = Listings.exists(warehouse.storage(), policy.canonical(usual));
    editor.createTable(database, name, columns, isTaken ? usual + "-" + UUID.randomUUID() : usual);
  }
}
