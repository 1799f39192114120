package dev.propolis.nightly;

import dev.propolis.Datastore;
import dev.propolis.HiveConnection;
import dev.propolis.Run;
import dev.propolis.check.Check;
import dev.propolis.store.TableKey;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHiveServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A database whose tables tests can change, and a store for its runs. */
final class Warehouse implements AutoCloseable {
  final TestDatabase db;
  final HiveConnection hive;
  final MemoryStore store = new MemoryStore();

  Warehouse(TestHiveServer server, UnaryOperator<HiveConnection.Builder> settings) {
    db = server.metastore().createDatabase();
    hive =
        settings
            .apply(HiveConnection.builder(server.metastore().uri()).allowLocalFiles().name("prod"))
            .open();
  }

  Datastore datastore() {
    return hive.datastore(db.name());
  }

  Run nightly(Check... checks) {
    return datastore().nightly(store).checks(checks);
  }

  TableKey key(String table) {
    return new TableKey("prod", db.name(), table);
  }

  static void deleteFiles(Path directory) {
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    hive.close();
  }
}
