package dev.propolis.kerberos;

import dev.propolis.kerberos.KerberosException.Reason;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The realms that one identity has reserved. While it is open, no other may give one of these names
 * to other KDCs: two clusters behind one name cannot be told apart by their principals.
 */
final class RealmClaims {
  /** Guards the state of every instance too. */
  private static final Set<RealmClaims> HOLDERS = new HashSet<>();

  private final Map<String, List<KdcAddress>> kdcsByRealm = new HashMap<>();
  private boolean released;

  /** Reserves the realm. After a release this does nothing. */
  void claim(String realm, List<KdcAddress> kdcs) {
    synchronized (HOLDERS) {
      if (released || kdcsByRealm.containsKey(realm)) {
        return;
      }
      for (RealmClaims holder : HOLDERS) {
        List<KdcAddress> held = holder.kdcsByRealm.get(realm);
        if (held != null && !Set.copyOf(held).equals(Set.copyOf(kdcs))) {
          throw new KerberosException(
              Reason.REALM_CLASH,
              ("The realm %s has the KDCs %s in an open connection, but %s in this one. Name the"
                      + " same KDCs in both, or close the other connection first.")
                  .formatted(realm, held, kdcs));
        }
      }
      kdcsByRealm.put(realm, kdcs);
      HOLDERS.add(this);
    }
  }

  void release() {
    synchronized (HOLDERS) {
      released = true;
      HOLDERS.remove(this);
    }
  }
}
