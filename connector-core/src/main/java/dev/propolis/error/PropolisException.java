package dev.propolis.error;

import org.jspecify.annotations.Nullable;

/** The one exception that Propolis throws for anything but a programming error. */
public final class PropolisException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final @Nullable DeclineReason reason;

  public PropolisException(ErrorCode code, String message) {
    this(new Problem(code, null, message), null);
  }

  public PropolisException(ErrorCode code, String message, Throwable cause) {
    this(new Problem(code, null, message), cause);
  }

  public PropolisException(Problem problem, @Nullable Throwable cause) {
    super(problem.message(), cause);
    this.code = problem.code();
    this.reason = problem.reason();
  }

  public ErrorCode code() {
    return code;
  }

  public Problem problem() {
    return new Problem(code, reason, String.valueOf(getMessage()));
  }
}
