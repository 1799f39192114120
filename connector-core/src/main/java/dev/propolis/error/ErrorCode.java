package dev.propolis.error;

/** Why something could not be done. The names are stable, and appear in JSON. */
public enum ErrorCode {
  /** A setting or argument is wrong. */
  INVALID_SETTING,
  /** A filter or expression is malformed, or uses syntax that is not supported. */
  INVALID_EXPRESSION,
  /** A check file cannot be read, or is not a list of checks. */
  INVALID_CHECK_FILE,
  /** A check has an unknown, missing or unusable property. */
  INVALID_CHECK,
  UNKNOWN_RULE,
  UNKNOWN_DATABASE,
  UNKNOWN_TABLE,
  UNKNOWN_FIELD,
  /** A bare table name exists in several databases. */
  AMBIGUOUS_TABLE,
  /** A field's type does not suit the rule or comparison. */
  TYPE_MISMATCH,
  /** A field has a type whose values are not read. */
  UNREAD_FIELD,
  /** The table is not one that can be read from its files. A {@link DeclineReason} says why. */
  DECLINED,
  METASTORE_UNREACHABLE,
  /** The metastore answered with an error. */
  METASTORE_ERROR,
  /** A directory could not be listed, or a file could not be read. */
  STORAGE_ERROR,
  /** Partitions or files changed while they were being read. */
  TABLE_CHANGED,
  CORRUPT_FILE,
  /** A file uses a part of its format that is not read, or is past a limit. */
  UNSUPPORTED_FILE,
  /** A file's columns do not fit the table's. */
  SCHEMA_MISMATCH,
  /** The work needs more memory than it was given. */
  MEMORY_LIMIT,
  /** A rule gave up on a value, or threw an exception. */
  RULE_FAILED,
  /** The run was cancelled, its thread was interrupted, or its connection was closed. */
  CANCELLED;

  /** Whether this ends a whole run, where other trouble ends only one table or check. */
  public boolean stopsEverything() {
    return this == METASTORE_UNREACHABLE || this == CANCELLED;
  }
}
