package dev.propolis.testkit;

/** How much of a connection Kerberos protects, as in {@code hadoop.rpc.protection}. */
public enum Protection {
  /** The two ends prove who they are. */
  AUTHENTICATION,
  /** Messages are also signed. */
  INTEGRITY,
  /** Messages are also encrypted. */
  PRIVACY
}
