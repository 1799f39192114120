/** Sync, Profile, Scan and read Hive tables. Start at {@link dev.propolis.HiveConnection}. */
@NullMarked
package dev.propolis;

import org.jspecify.annotations.NullMarked;
