package dev.propolis.kerberos;

import static dev.propolis.kerberos.Fixtures.AES_256;
import static dev.propolis.kerberos.Fixtures.TIMEOUT;
import static dev.propolis.kerberos.Fixtures.assertFails;
import static dev.propolis.kerberos.Fixtures.entry;
import static dev.propolis.kerberos.Fixtures.freePort;
import static dev.propolis.kerberos.Fixtures.keytab;
import static dev.propolis.kerberos.Fixtures.realm;
import static dev.propolis.kerberos.Fixtures.settings;
import static dev.propolis.kerberos.KerberosException.Reason.KDC_UNREACHABLE;
import static dev.propolis.kerberos.KerberosException.Reason.REALM_CLASH;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class RealmClaimsTest {
  private static final KdcAddress ONE = new KdcAddress("one", 88);
  private static final KdcAddress TWO = new KdcAddress("two", 88);

  @Test
  void holdsARealmUntilItsLastHolderLetsGo() {
    RealmClaims first = new RealmClaims();
    RealmClaims second = new RealmClaims();
    RealmClaims other = new RealmClaims();
    first.claim("SHARED", List.of(ONE, TWO));
    second.claim("SHARED", List.of(TWO, ONE));
    other.claim("ANOTHER", List.of(ONE));

    first.release();
    first.release();
    assertFails(
        () -> other.claim("SHARED", List.of(ONE)), REALM_CLASH, "[two:88, one:88]", "[one:88]");
    second.release();
    other.claim("SHARED", List.of(ONE));
    other.release();
  }

  @Test
  void aFailedOpenLeavesNothingReserved() throws IOException {
    byte[] keytab = keytab(entry("alice@FAILED", 1, AES_256));
    Kerberos stopped = settings(keytab, realm("FAILED", freePort()));
    assertFails(() -> Identity.open(stopped, TIMEOUT), KDC_UNREACHABLE, "FAILED");

    RealmClaims next = new RealmClaims();
    next.claim("FAILED", List.of(ONE));
    assertFails(() -> Identity.open(stopped, TIMEOUT), REALM_CLASH, "one:88");
    next.release();
  }
}
