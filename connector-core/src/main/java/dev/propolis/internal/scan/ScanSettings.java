package dev.propolis.internal.scan;

import dev.propolis.internal.expr.Environment;
import dev.propolis.internal.privacy.Privacy;
import java.time.LocalDateTime;
import java.time.ZoneId;

/**
 * What all the tables of one scan have in common.
 *
 * @param start the wall clock when the scan began, whatever day it is run for
 * @param zone the zone that times without one are in
 * @param recordAnomalies the most rows that a check reports one by one
 * @param sourceRecords the most rows that a shape anomaly shows
 */
public record ScanSettings(
    Rules rules,
    Environment environment,
    LocalDateTime start,
    ZoneId zone,
    Privacy privacy,
    int recordAnomalies,
    int sourceRecords,
    Reference.Finder references) {
  public ScanSettings withRules(Rules others) {
    return new ScanSettings(
        others, environment, start, zone, privacy, recordAnomalies, sourceRecords, references);
  }

  /** How many failing rows of a check can be shown. */
  public int kept() {
    return recordAnomalies + sourceRecords;
  }
}
