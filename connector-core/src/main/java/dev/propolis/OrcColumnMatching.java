package dev.propolis;

/**
 * How a table's columns are found in an ORC file. Hive decides this by the HiveServer2 setting
 * {@code orc.force.positional.evolution}, which the metastore does not show.
 *
 * <p>Left unset, it is {@link #POSITION} on a Hive 4 metastore, with a warning where a file's names
 * say otherwise. On an older one, such a file is an error.
 */
public enum OrcColumnMatching {
  /** As when that setting is true. */
  POSITION,
  /** As when it is false. Letter case counts, and files without real names still go by position. */
  NAME
}
