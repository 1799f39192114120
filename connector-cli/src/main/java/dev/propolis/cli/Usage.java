package dev.propolis.cli;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;

/** Mistakes in the options or the settings. */
final class Usage {
  private Usage() {}

  static PropolisException wrong(String message) {
    return new PropolisException(ErrorCode.INVALID_SETTING, message);
  }

  static void require(boolean condition, String message) {
    if (!condition) {
      throw wrong(message);
    }
  }
}
