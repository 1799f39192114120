package dev.propolis.format;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file that cannot be read. The message holds no value from it, and the caller adds its name. */
public final class FormatException extends IOException {
  private static final long serialVersionUID = 1L;

  /** What is wrong with the file. */
  public enum Problem {
    /** It breaks the rules of its format. */
    CORRUPT,
    /** It uses a part of its format that is not read here, or is past a limit. */
    UNSUPPORTED,
    /** Its columns do not fit the table's. */
    MISMATCH
  }

  private final Problem problem;

  private FormatException(Problem problem, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.problem = problem;
  }

  public static FormatException corrupt(String message) {
    return new FormatException(Problem.CORRUPT, message, null);
  }

  public static FormatException corrupt(String message, Throwable cause) {
    return new FormatException(Problem.CORRUPT, message, cause);
  }

  public static FormatException unsupported(String message) {
    return new FormatException(Problem.UNSUPPORTED, message, null);
  }

  public static FormatException mismatch(String message) {
    return new FormatException(Problem.MISMATCH, message, null);
  }

  public Problem problem() {
    return problem;
  }
}
