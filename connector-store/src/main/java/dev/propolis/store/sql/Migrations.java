package dev.propolis.store.sql;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import java.sql.SQLException;
import java.util.List;

/** The layout of the store. Its version is the number of migrations that it has had. */
final class Migrations {
  // Add to the end, and never change one that was released. Large columns come last, so that SQLite
  // reads the others without them.
  static final List<String> ALL =
      List.of(
          """
          CREATE TABLE propolis_version (version INTEGER NOT NULL);
          INSERT INTO propolis_version VALUES (0);
          CREATE TABLE propolis_tables (
            table_id {bytes} NOT NULL PRIMARY KEY,
            connection_name {bytes} NOT NULL,
            database_name {bytes} NOT NULL,
            table_name {bytes} NOT NULL,
            summary {bytes} NOT NULL);
          CREATE TABLE propolis_snapshots (
            table_id {bytes} NOT NULL,
            ordinal BIGINT NOT NULL,
            epoch_second BIGINT NOT NULL,
            nano INTEGER NOT NULL,
            snapshot {bytes} NOT NULL,
            PRIMARY KEY (table_id, ordinal));
          CREATE TABLE propolis_states (
            table_id {bytes} NOT NULL,
            partition_id {bytes} NOT NULL,
            state_id {bytes} NOT NULL,
            partition_name {bytes} NOT NULL,
            state_name {bytes} NOT NULL,
            state {bytes} NOT NULL,
            PRIMARY KEY (table_id, partition_id, state_id))
          """);

  private Migrations() {}

  /** Makes all that are due, or none. */
  static void apply(Database database, List<String> migrations) throws SQLException {
    // A store that is up to date opens without the right to write.
    if (database.read(session -> due(database, session, migrations)).isEmpty()) {
      return;
    }
    database.write(
        Ids.LAYOUT_LOCK,
        session -> {
          // Asks again, since another process may have been quicker.
          for (String migration : due(database, session, migrations)) {
            for (String statement : migration.split(";\n", -1)) {
              session.execute(statement.replace("{bytes}", database.bytesType()));
            }
          }
          session.execute("UPDATE propolis_version SET version = ?", migrations.size());
        });
  }

  private static List<String> due(Database database, Session session, List<String> migrations)
      throws SQLException {
    if (!session
        .query(database.tableNamesQuery(), row -> row.result().getString(1))
        .contains("propolis_version")) {
      return migrations;
    }
    int version =
        session
            .query("SELECT max(version) FROM propolis_version", row -> row.result().getInt(1))
            .get(0);
    if (version > migrations.size()) {
      throw new PropolisException(
          ErrorCode.STORE_ERROR,
          "The store at %s has version %s, but this Propolis knows only versions up to %s. Upgrade Propolis, or use another store."
              .formatted(database.location(), version, migrations.size()));
    }
    return migrations.subList(version, migrations.size());
  }
}
