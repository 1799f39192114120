package dev.propolis.store.sql;

import dev.propolis.store.TableKey;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;

/** Hashes that stand for names, which may be too long for an index. They never change. */
final class Ids {
  private static final int BYTES = 16;

  /** The lock of the store's layout. No table has it. */
  static final long LAYOUT_LOCK = 0;

  private Ids() {}

  static byte[] of(String name) {
    return hash(name);
  }

  static byte[] of(TableKey table) {
    return hash(table.connection(), table.database(), table.table());
  }

  /** Positive, and small enough to be a position in a file. */
  static long lockOf(TableKey table) {
    return (ByteBuffer.wrap(of(table)).getLong() >>> 2) + 1;
  }

  private static byte[] hash(String... names) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (String name : names) {
        byte[] bytes = Texts.encode(name);
        digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
        digest.update(bytes);
      }
      return Arrays.copyOf(digest.digest(), BYTES);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
