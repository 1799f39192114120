package dev.propolis.result;

import dev.propolis.error.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the profile and the scan of a table have in common. */
public sealed interface TableResult permits TableProfile, TableScan {
  String database();

  String name();

  /** Which way the rows came, or were last tried. */
  Route route();

  TableStatus status();

  /** Why the table was not read. Absent if the status is {@link TableStatus#OK}. */
  @Nullable Problem problem();

  /** Whether a limit on partitions, records or bytes left something unread. */
  boolean partial();

  /** The rows read that passed the filter. */
  long rowCount();

  /** The files that were opened. Empty files are not, and HiveServer2 does not tell. */
  long filesRead();

  /** The bytes fetched from storage, or roughly those sent by HiveServer2. */
  long bytesRead();

  /** Oddities that did not stop the read, such as a partition without a directory. */
  List<String> warnings();
}
