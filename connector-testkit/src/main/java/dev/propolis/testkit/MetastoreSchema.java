package dev.propolis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.zip.GZIPInputStream;

/** Runs Hive's own schema script, since DataNucleus cannot make the transaction tables. */
final class MetastoreSchema {
  private static final String SCRIPT = "hive-schema-4.0.0.derby.sql";
  private static final int BLOCK = 512;

  private MetastoreSchema() {}

  static void create(Path distribution) throws IOException, SQLException {
    String script = scriptIn(distribution).replaceAll("(?m)--.*$", "");
    try (Connection derby =
            DriverManager.getConnection("jdbc:derby:memory:metastore;create=true", "APP", "mine");
        Statement statement = derby.createStatement()) {
      for (String sql : script.split(";", -1)) {
        if (!sql.isBlank()) {
          statement.execute(sql);
        }
      }
    }
  }

  /** A tar file is blocks: for each entry a header with its name and octal size, then its bytes. */
  private static String scriptIn(Path distribution) throws IOException {
    try (InputStream file = Files.newInputStream(distribution);
        InputStream tar = new GZIPInputStream(file, 64 * 1024)) {
      byte[] header = new byte[BLOCK];
      while (tar.readNBytes(header, 0, BLOCK) == BLOCK && header[0] != 0) {
        int size = Integer.parseInt(new String(header, 124, 12, UTF_8).trim(), 8);
        byte[] content = tar.readNBytes(size);
        if (new String(header, 0, 100, UTF_8).trim().endsWith(SCRIPT)) {
          return new String(content, UTF_8);
        }
        tar.skipNBytes(Math.floorMod(-size, BLOCK));
      }
    }
    throw new IOException(distribution + " has no " + SCRIPT);
  }
}
