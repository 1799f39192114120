package dev.propolis.internal.hs2;

import javax.security.sasl.SaslClient;

/** A connection's Kerberos identity. */
public interface ServiceTickets {
  /** A client for one link to the service, at one of these levels of protection. */
  SaslClient saslClient(String principal, String host, String protections);
}
