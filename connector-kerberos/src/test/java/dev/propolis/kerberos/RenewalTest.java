package dev.propolis.kerberos;

import static dev.propolis.kerberos.Acceptor.ANY_QOP;
import static dev.propolis.kerberos.Fixtures.TIMEOUT;
import static dev.propolis.kerberos.Fixtures.assertFails;
import static dev.propolis.kerberos.Fixtures.keytab;
import static dev.propolis.kerberos.Fixtures.settings;
import static dev.propolis.kerberos.KerberosException.Reason.KDC_UNREACHABLE;
import static dev.propolis.kerberos.KerberosException.Reason.LOGIN_REJECTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import javax.security.sasl.SaslClient;
import org.junit.jupiter.api.Test;

class RenewalTest extends WithMitKdc {
  @Test
  void logsInOnceForAllThreadsWhenATicketHasExpired() throws Exception {
    try (Identity alice = open(kdc.add("alice", "-maxlife 5s"))) {
      assertThat(hive.whoIs(alice, HIVE)).isEqualTo("alice@MIT.TEST");
      SaslClient madeEarly = alice.saslClient(HIVE, "node.hive.test", ANY_QOP);
      long logins = kdc.logins("alice");
      long tickets = kdc.logLines("TGS_REQ");

      Thread.sleep(5_100);
      Callable<SaslClient> connect = () -> alice.saslClient(HIVE, "node.hive.test", ANY_QOP);
      List<SaslClient> clients = race(Collections.nCopies(32, connect));

      assertThat(kdc.logins("alice")).isEqualTo(logins + 1);
      assertThat(kdc.logLines("TGS_REQ")).isEqualTo(tickets + 1);
      assertThat(hive.accept(clients.get(0), "auth").isComplete()).isTrue();
      assertThat(hive.accept(madeEarly, "auth").isComplete()).isTrue();
    }
  }

  @Test
  void bridgesARotationOfTheKey() throws Exception {
    Path keytab = kdc.add("alice", "-maxlife 100s");
    TestClock clock = new TestClock();
    try (Identity alice = Identity.open(kdc.settings(keytab).build(), TIMEOUT, clock)) {
      kdc.admin("cpw -randkey alice");
      for (int seconds : new int[] {55, 80}) {
        clock.setOffset(Duration.ofSeconds(seconds));
        assertThat(hive.whoIs(alice, HIVE)).isEqualTo("alice@MIT.TEST");
      }
      clock.setOffset(Duration.ofSeconds(110));
      assertFails(alice::login, LOGIN_REJECTED, "Export the keytab again");
      assertThat(kdc.logLines("PREAUTH_FAILED")).isEqualTo(1);

      kdc.admin("ktadd -norandkey -k " + keytab + " alice");
      assertThat(hive.whoIs(alice, HIVE)).isEqualTo("alice@MIT.TEST");
      assertThat(kdc.logins("alice")).isEqualTo(2);
    }
  }

  @Test
  void outlivesAStoppedKdcUntilTheTicketEnds() throws Exception {
    Kerberos settings = kdc.settings(kdc.add("alice", "-maxlife 100s")).build();
    TestClock clock = new TestClock();
    try (Identity alice = Identity.open(settings, TIMEOUT, clock)) {
      hive.whoIs(alice, HIVE);
      kdc.close();
      clock.setOffset(Duration.ofSeconds(60));
      assertThat(hive.whoIs(alice, HIVE)).isEqualTo("alice@MIT.TEST");
      clock.setOffset(Duration.ofSeconds(110));
      assertFails(() -> hive.whoIs(alice, HIVE), KDC_UNREACHABLE, "127.0.0.1:" + kdc.port());
    }
  }

  @Test
  void logsInAgainWhenTheKdcHasANewKey() throws Exception {
    try (Identity alice = open(kdc.add("alice"))) {
      kdc.admin("cpw -randkey krbtgt/MIT.TEST");
      assertThat(hive.whoIs(alice, HIVE)).isEqualTo("alice@MIT.TEST");
    }
  }

  @Test
  void closesOnceAndForAll() throws Exception {
    Identity alice = open(kdc.add("alice"));
    alice.close();
    alice.close();
    assertThatThrownBy(alice::login).isInstanceOf(IllegalStateException.class);
  }
}
