package dev.propolis.kerberos;

import static dev.propolis.kerberos.Acceptor.ANY_QOP;
import static dev.propolis.kerberos.Fixtures.AES_256;
import static dev.propolis.kerberos.Fixtures.TIMEOUT;
import static dev.propolis.kerberos.Fixtures.assertFails;
import static dev.propolis.kerberos.Fixtures.entry;
import static dev.propolis.kerberos.Fixtures.freePort;
import static dev.propolis.kerberos.Fixtures.keytab;
import static dev.propolis.kerberos.Fixtures.realm;
import static dev.propolis.kerberos.Fixtures.settings;
import static dev.propolis.kerberos.KerberosException.Reason.INVALID_SETTING;
import static dev.propolis.kerberos.KerberosException.Reason.REALM_CLASH;
import static dev.propolis.kerberos.KerberosException.Reason.UNKNOWN_SERVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.Random;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaslTest extends WithMitKdc {
  @ParameterizedTest
  @ValueSource(strings = {"auth-int", "auth-conf"})
  void protectsMessagesBothWays(String qop) throws Exception {
    try (Identity alice = open(kdc.add("alice"))) {
      SaslClient client = alice.saslClient("hive/_HOST@MIT.TEST", "NODE.HIVE.test", ANY_QOP);
      SaslServer server = hive.accept(client, qop);
      assertThat(client.getNegotiatedProperty(Sasl.QOP)).isEqualTo(qop);

      int size = Integer.parseInt((String) client.getNegotiatedProperty(Sasl.RAW_SEND_SIZE));
      byte[] message = new byte[size];
      new Random(1).nextBytes(message);
      byte[] sent = client.wrap(message, 0, size);
      assertThat(sent.length).isBetween(65_000, 65_536);
      assertThat(server.unwrap(sent, 0, sent.length)).isEqualTo(message);
      HexFormat hex = HexFormat.of();
      assertThat(hex.formatHex(sent).contains(hex.formatHex(message, 0, 16)))
          .isEqualTo(qop.equals("auth-int"));

      byte[] reply = server.wrap(message, 0, size);
      assertThat(client.unwrap(reply, 0, reply.length)).isEqualTo(message);
      assertThatThrownBy(() -> client.unwrap(reply, 0, reply.length))
          .isInstanceOf(SaslException.class)
          .hasMessageContaining("repeated");
      byte[] damaged = server.wrap(message, 0, size);
      damaged[100] ^= 1;
      assertThatThrownBy(() -> client.unwrap(damaged, 0, damaged.length))
          .isInstanceOf(SaslException.class);
    }
  }

  @Test
  void takesTheFirstPreferenceThatTheServerOffers() throws Exception {
    try (Identity alice = open(kdc.add("alice"))) {
      SaslClient client = alice.saslClient("hive/node.hive.test", "other", "auth, auth-conf");
      hive.accept(client, ANY_QOP);
      assertThat(client.getNegotiatedProperty(Sasl.QOP)).isEqualTo("auth");
      assertThatThrownBy(() -> client.wrap(new byte[1], 0, 1))
          .isInstanceOf(IllegalStateException.class);

      SaslClient strict = alice.saslClient(HIVE, "node.hive.test", "auth-conf");
      assertThatThrownBy(() -> hive.accept(strict, "auth"))
          .isInstanceOf(SaslException.class)
          .hasMessageContaining("offers the protection [auth], but only [auth-conf]");
      assertFails(() -> alice.saslClient(HIVE, "node", "privacy"), INVALID_SETTING, "auth-conf");
    }
  }

  @Test
  void namesTheUnknownService() throws Exception {
    try (Identity alice = open(kdc.add("alice"))) {
      assertFails(
          () -> alice.saslClient(HIVE, "ALIAS", ANY_QOP), UNKNOWN_SERVICE, "hive/alias@MIT.TEST");
    }
  }

  @Test
  void reachesOtherRealmsByTrust() throws Exception {
    try (MitKdc users = new MitKdc("USERS.TEST", folder);
        MitKdc branch = new MitKdc("BRANCH.TEST", folder)) {
      trust(users, kdc, "krbtgt/MIT.TEST@USERS.TEST");
      trust(branch, users, "krbtgt/USERS.TEST@BRANCH.TEST");
      String conf =
          kdc.conf() + users.conf() + branch.conf() + "[domain_realm]\n.hive.test = MIT.TEST\n";
      try (Identity alice =
          Identity.open(users.settings(users.add("alice")).krb5Conf(conf).build(), TIMEOUT)) {
        assertThat(hive.whoIs(alice, HIVE)).isEqualTo("alice@USERS.TEST");
        assertFails(
            () -> alice.saslClient("hive/x@BRANCH.TEST", "x", ANY_QOP),
            UNKNOWN_SERVICE,
            "no trust",
            "krbtgt/BRANCH.TEST@USERS.TEST");
        // The service's realm was reserved on first use.
        Kerberos other =
            settings(keytab(entry("x@MIT.TEST", 1, AES_256)), realm("MIT.TEST", freePort()));
        assertFails(() -> Identity.open(other, TIMEOUT), REALM_CLASH, "MIT.TEST");
      }

      String paths = "[capaths]\nBRANCH.TEST = {\nMIT.TEST = USERS.TEST\n}\n";
      kdc.restartWith(paths);
      Kerberos viaUsers = branch.settings(branch.add("bob")).krb5Conf(conf + paths).build();
      try (Identity bob = Identity.open(viaUsers, TIMEOUT)) {
        assertThat(hive.whoIs(bob, HIVE)).isEqualTo("bob@BRANCH.TEST");
      }
    }
  }

  private static void trust(MitKdc from, MitKdc to, String principal) throws Exception {
    from.admin("addprinc -pw shared " + principal);
    to.admin("addprinc -pw shared " + principal);
  }
}
