package dev.propolis.internal.infer;

import dev.propolis.check.Check;

/**
 * A check that the second pass tries on every row.
 *
 * @param rivals candidates that share this give way to the first that holds
 * @param mayFall whether it may be kept with a coverage below 1
 */
record Candidate(int level, Check check, String rivals, boolean mayFall) {
  static Candidate of(int level, Check check, String reason) {
    return new Candidate(level, check.withDescription(reason), check.id(), false);
  }

  Candidate orWithCoverage() {
    return new Candidate(level, check, rivals, true);
  }
}
