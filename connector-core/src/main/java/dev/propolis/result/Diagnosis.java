package dev.propolis.result;

import dev.propolis.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a test of a connection's settings found.
 *
 * @param steps each link in turn; those that depend on one that failed are skipped
 */
public record Diagnosis(List<Step> steps) {
  public Diagnosis {
    steps = List.copyOf(steps);
  }

  /** Whether no step failed. */
  public boolean passed() {
    return steps.stream().noneMatch(step -> step.status() == Status.FAILED);
  }

  /**
   * The test of one link.
   *
   * @param link which link
   * @param status how it went
   * @param code the kind of failure, if it failed
   * @param message what was found, or what to change
   */
  public record Step(Link link, Status status, @Nullable ErrorCode code, String message) {}

  /** The links, in order. There is a storage step for each file system. */
  public enum Link {
    SETTINGS,
    KDC,
    LOGIN,
    METASTORE,
    STORAGE,
    HIVESERVER2
  }

  /** How a step went. Its JSON is in lower case. */
  public enum Status {
    OK,
    FAILED,
    SKIPPED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
