package dev.propolis.result;

import dev.propolis.error.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job would read, and what is wrong with its checks.
 *
 * @param tables the job's tables, each followed by those that its checks refer to
 * @param mistakes every mistake in every check
 */
public record Plan(List<TablePlan> tables, List<Mistake> mistakes) {
  public Plan {
    tables = List.copyOf(tables);
    mistakes = List.copyOf(mistakes);
  }

  /**
   * One read of a table.
   *
   * @param problem why it cannot be read, if it cannot
   * @param referencedBy the check for which it is read, if it is that check's reference
   * @param partial whether a limit on partitions or bytes leaves something out
   * @param columns the columns that are needed
   * @param partitions the partitions that the filters leave
   * @param files the files; 0 through HiveServer2
   * @param bytes the most that is fetched of their data; 0 through HiveServer2
   */
  public record TablePlan(
      String database,
      String name,
      Route route,
      @Nullable Problem problem,
      @Nullable String referencedBy,
      boolean partial,
      List<String> columns,
      List<String> partitions,
      long files,
      long bytes) {
    public TablePlan {
      columns = List.copyOf(columns);
      partitions = List.copyOf(partitions);
    }
  }

  /** One mistake in a check. Its message starts with the file and line, if the check has any. */
  public record Mistake(String database, String table, String checkId, Problem problem) {}
}
