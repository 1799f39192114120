package dev.propolis.benchmarks;

import dev.propolis.HiveConnection;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHiveServer;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Times the profile of one table from its files, and through HiveServer2. */
final class BothRoutes {
  static final String NAME = "Native and HiveServer2";

  // The whole table would take HiveServer2 many minutes.
  private static final double SHARE_OF_LINEITEM = 0.1;

  private BothRoutes() {}

  static void run(Benchmark.Settings settings, Consumer<String> out) throws SQLException {
    try (TestHiveServer server = TestHiveServer.start();
        DuckDb duckDb = new DuckDb(settings.threads());
        HiveConnection files =
            HiveConnection.builder(server.metastore().uri())
                .allowLocalFiles()
                .threads(settings.threads())
                .open();
        HiveConnection queries =
            HiveConnection.builder(server.url()).threads(settings.threads()).open()) {
      TestDatabase database = server.metastore().createDatabase();
      String table =
          new Tables(database, duckDb, settings.scale() * SHARE_OF_LINEITEM).lineitem().name();
      Function<HiveConnection, Map<String, @Nullable Object>> profile =
          hive ->
              Contests.exactFigures(
                  hive.datastore(database.name()).profile().tables(table).run().tables().get(0));
      out.accept("| Work | Native, s | CPU, s | HiveServer2, s | Client's CPU, s | Speed-up |");
      out.accept("| --- | ---: | ---: | ---: | ---: | ---: |");
      out.accept(
          Benchmark.race(
              "Profile a tenth of lineitem",
              () -> profile.apply(files),
              () -> profile.apply(queries),
              settings.rounds()));
    }
  }
}
