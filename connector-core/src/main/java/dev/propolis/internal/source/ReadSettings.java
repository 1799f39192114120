package dev.propolis.internal.source;

import dev.propolis.format.ColumnMatching;
import java.io.Serializable;
import java.time.ZoneId;

/**
 * How a connection reads files.
 *
 * @param orcMatching how a table's columns are found in ORC files
 * @param serverZone the zone of the Hive server, for timestamps whose file names none
 * @param skipsByStatistics whether a file's statistics may rule out parts of it
 */
public record ReadSettings(ColumnMatching orcMatching, ZoneId serverZone, boolean skipsByStatistics)
    implements Serializable {}
