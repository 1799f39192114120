package dev.propolis.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Quality scores from 0 to 100, with the reason for every lost point.
 *
 * @param datastores each database, ordered by name
 */
public record Scores(List<DatastoreScore> datastores) {
  public Scores {
    datastores = List.copyOf(datastores);
  }

  /** Scores the profiled tables. A table that the scan lacks counts as having no checks. */
  public static Scores of(ProfileResult profile, ScanResult scan) {
    return Scoring.of(profile, scan);
  }

  /**
   * A database.
   *
   * @param score the mean of its tables; absent if none has a score
   */
  public record DatastoreScore(String name, @Nullable Double score, List<TableScore> tables) {
    public DatastoreScore {
      tables = List.copyOf(tables);
    }
  }

  /**
   * A table.
   *
   * @param score the mean of its fields, less its own deductions; absent if it was declined
   * @param deductions for the checks that concern no one field
   */
  public record TableScore(
      String name, @Nullable Double score, List<Deduction> deductions, List<FieldScore> fields) {
    public TableScore {
      deductions = List.copyOf(deductions);
      fields = List.copyOf(fields);
    }
  }

  /** A column, together with its members and elements. */
  public record FieldScore(String name, double score, List<Deduction> deductions) {
    public FieldScore {
      deductions = List.copyOf(deductions);
    }
  }

  /** Points that were lost, and why. */
  public record Deduction(double points, String reason) {}
}
