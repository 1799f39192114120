package dev.propolis.internal.scan;

import dev.propolis.batch.Condition;
import dev.propolis.internal.exec.FailingRows;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import java.util.List;
import java.util.Map;

/** What an evaluation made of some rows. */
public sealed interface Judgement {
  /**
   * The rows that failed, which coverage may yet allow.
   *
   * @param recognise true for the first of those rows, and perhaps for other failing ones
   */
  record Rows(FailingRows failing, Condition recognise) implements Judgement {}

  /**
   * A verdict.
   *
   * @param failedCount the rows at fault, where they can be counted
   * @param records some of them
   */
  record Verdict(
      CheckResult.Status status,
      String message,
      long failedCount,
      List<Anomaly.SourceRecord> records,
      Map<String, Double> measures)
      implements Judgement {
    public Verdict(
        CheckResult.Status status,
        String message,
        long failedCount,
        List<Anomaly.SourceRecord> records) {
      this(status, message, failedCount, records, Map.of());
    }

    /** The same, with finite figures for later runs to compare with. */
    public Verdict measuring(Map<String, Double> figures) {
      return new Verdict(status, message, failedCount, records, figures);
    }
  }

  static Verdict of(CheckResult.Status status, String message) {
    return new Verdict(status, message, 0, List.of());
  }

  static Verdict of(boolean passed, String message) {
    return of(passed ? CheckResult.Status.PASSED : CheckResult.Status.FAILED, message);
  }

  static Verdict unasserted(String message) {
    return of(CheckResult.Status.UNASSERTED, message);
  }
}
