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
  /** The rule is known, but is not implemented. */
  UNSUPPORTED_RULE,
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
  /** An open connection maps the same realm name to other KDCs. */
  REALM_CLASH,
  KDC_UNREACHABLE,
  /** The KDC does not know the principal, or does not accept the keytab's keys. */
  LOGIN_REJECTED,
  /** The KDC does not know the service principal. */
  UNKNOWN_SERVICE,
  /** This machine's clock is too far from the KDC's. */
  CLOCK_SKEW,
  /** The metastore or HiveServer2 did not accept the Kerberos ticket or the password. */
  AUTHENTICATION_FAILED,
  METASTORE_UNREACHABLE,
  /** The metastore answered with an error. */
  METASTORE_ERROR,
  HIVESERVER2_UNREACHABLE,
  /** HiveServer2's certificate has no trusted issuer, or is for another host. */
  UNTRUSTED_CERTIFICATE,
  /** HiveServer2 answered with an error. */
  HIVESERVER2_ERROR,
  /** HiveServer2 stopped, or ended the query, before the last row. */
  QUERY_INTERRUPTED,
  /** HiveServer2 cannot read the table's format, or the table does not tell it to. */
  HANDLER_MISSING,
  /** A file system did not accept the connection's identity, or its lack of one. */
  STORAGE_AUTHENTICATION_FAILED,
  STORAGE_UNREACHABLE,
  /** A bucket or nameservice does not exist, or the library for its scheme is missing. */
  UNKNOWN_FILE_SYSTEM,
  ACCESS_DENIED,
  /** A file lies in an HDFS encryption zone. */
  ENCRYPTED_FILE,
  /** A directory could not be listed, or a file could not be read, for another reason. */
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
  /** A keyed rule needs more disk than it was given, or cannot write to it. */
  SPILL_LIMIT,
  /** The table that a check refers to could not be read. */
  REFERENCE_FAILED,
  /** The table failed an expectedSchema check, so its other checks were not run. */
  UNEXPECTED_SCHEMA,
  /** A rule gave up on a value, or threw an exception. */
  RULE_FAILED,
  /** The cluster gave up on a task, or could not be given it. */
  CLUSTER_FAILED,
  /** The table can be described, but not written to. */
  NOT_WRITABLE,
  /** A write lacks a partition value, or has one that does not fit. */
  INVALID_PARTITION,
  /** A record does not fit the table's columns. */
  INVALID_RECORD,
  /** The system behind a storage handler did not take a record. */
  WRITE_FAILED,
  /** A commit got no answer, and may or may not have happened. */
  OUTCOME_UNKNOWN,
  /** The store cannot be opened, read or written. */
  STORE_ERROR,
  /** A stored state of a partition cannot be read. */
  DAMAGED_STATE,
  /** Another run holds the table's lock. */
  TABLE_BUSY,
  /** The table was not finished in the time allowed. */
  DEADLINE,
  /** The run was cancelled, its thread was interrupted, or its connection was closed. */
  CANCELLED;

  /** Whether this ends a whole run, where other trouble ends only one table or check. */
  public boolean stopsEverything() {
    return switch (this) {
      case REALM_CLASH,
          KDC_UNREACHABLE,
          LOGIN_REJECTED,
          UNKNOWN_SERVICE,
          CLOCK_SKEW,
          AUTHENTICATION_FAILED,
          UNTRUSTED_CERTIFICATE,
          METASTORE_UNREACHABLE,
          STORE_ERROR,
          CANCELLED ->
          true;
      default -> false;
    };
  }
}
