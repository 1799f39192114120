package dev.propolis.internal.incremental;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.result.Json;
import dev.propolis.store.TableKey;

/** Summaries and snapshots as they are stored: a version, a line feed, and JSON. */
public final class Documents {
  private static final String HEADER = "1\n";

  private Documents() {}

  public static String write(Object document) {
    return HEADER + Json.write(document);
  }

  public static <T> T read(String stored, Class<T> type, TableKey table) {
    if (!stored.startsWith(HEADER)) {
      throw new PropolisException(
          ErrorCode.STORE_ERROR,
          "What is stored of " + table + " was written by a newer Propolis. Upgrade this one.");
    }
    try {
      return Json.read(stored.substring(HEADER.length()), type);
    } catch (IllegalArgumentException mayQuoteValues) {
      throw new PropolisException(
          ErrorCode.STORE_ERROR,
          "What is stored of " + table + " is damaged. Restore the store from a backup.");
    }
  }
}
