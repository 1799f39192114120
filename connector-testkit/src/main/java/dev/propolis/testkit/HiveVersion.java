package dev.propolis.testkit;

/** A release of Hive's metastore. */
public enum HiveVersion {
  /** Hive 2.3.10. */
  V2_3,
  /** Hive 3.1.3. */
  V3_1,
  /** Hive 4.0.1. */
  V4_0
}
