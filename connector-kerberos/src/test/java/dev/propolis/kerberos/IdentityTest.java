package dev.propolis.kerberos;

import static dev.propolis.kerberos.Fixtures.AES_256;
import static dev.propolis.kerberos.Fixtures.TIMEOUT;
import static dev.propolis.kerberos.Fixtures.assertFails;
import static dev.propolis.kerberos.Fixtures.entry;
import static dev.propolis.kerberos.Fixtures.freePort;
import static dev.propolis.kerberos.Fixtures.keytab;
import static dev.propolis.kerberos.Fixtures.realm;
import static dev.propolis.kerberos.Fixtures.settings;
import static dev.propolis.kerberos.KerberosException.Reason.INVALID_SETTING;
import static dev.propolis.kerberos.KerberosException.Reason.KDC_UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The failures that need no KDC. */
class IdentityTest {
  private static final byte[] KEYTAB = keytab(entry("alice@A", 1, AES_256));

  @Test
  void needsAKeytabAndAKrb5Conf() {
    assertFails(Kerberos.builder().krb5Conf("")::build, INVALID_SETTING, "needs a keytab");
    assertFails(Kerberos.builder().keytab(KEYTAB)::build, INVALID_SETTING, "needs a krb5.conf");
    assertThat(settings(KEYTAB, "secret"))
        .hasToString("Kerberos[keytab given as bytes, krb5.conf given as text]");
  }

  @Test
  void needsAKdcForTheRealmOfTheService() throws IOException {
    Kerberos.Builder settings = Kerberos.builder().keytab(KEYTAB).krb5Conf(realm("A", freePort()));
    assertFails(
        () -> Identity.open(settings.servicePrincipal("hive/_HOST@B").build(), TIMEOUT),
        INVALID_SETTING,
        "no KDC for the realm B");
  }

  @ParameterizedTest
  @CsvSource({"javax.security.auth.useSubjectCredsOnly, false", "sun.security.jgss.native, true"})
  void refusesAJvmThatWouldIgnoreItsTickets(String flag, String value) throws IOException {
    Kerberos settings = settings(KEYTAB, realm("A", freePort()));
    System.setProperty(flag, value);
    try {
      assertFails(() -> Identity.open(settings, TIMEOUT), INVALID_SETTING, flag + "=" + value);
    } finally {
      System.clearProperty(flag);
    }
  }

  @Test
  void givesUpOnSilentKdcsWithinTheTimeOut() throws IOException {
    try (ServerSocket one = Fixtures.listen();
        ServerSocket two = Fixtures.listen()) {
      Kerberos settings = settings(KEYTAB, realm("A", one.getLocalPort(), two.getLocalPort()));
      Identity alice = Identity.unreserved(settings, Duration.ofSeconds(1));
      assertThat(alice.reachKdc()).isEqualTo("127.0.0.1:" + one.getLocalPort());
      long start = System.nanoTime();
      assertFails(alice::login, KDC_UNREACHABLE, "timed out", ":" + two.getLocalPort());
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofMillis(1900));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "7fffffff, larger than 1 MiB",
    "00000003010203, not Kerberos",
    "000000046b023000, unusable answer",
    "000000ff00, closed the connection"
  })
  void refusesAnAnswerThatIsNotAKdcs(String answer, String phrase) throws Exception {
    try (ServerSocket server = Fixtures.listen()) {
      Kerberos settings = settings(KEYTAB, realm("A", server.getLocalPort()));
      CompletableFuture<Void> failure =
          CompletableFuture.runAsync(
              () -> assertFails(() -> Identity.open(settings, TIMEOUT), KDC_UNREACHABLE, phrase));
      server.setSoTimeout((int) TIMEOUT.toMillis());
      try (Socket socket = server.accept()) {
        DataInputStream request = new DataInputStream(socket.getInputStream());
        request.skipNBytes(request.readInt());
        socket.getOutputStream().write(HexFormat.of().parseHex(answer));
      }
      failure.get();
    }
  }

  @Test
  void readsAReplyWithTheFieldThatActiveDirectoryAdds() throws IOException {
    // An EncTGSRepPart with a nonce of 7, followed by an empty encrypted-pa-data.
    byte[] part = HexFormat.of().parseHex("7a0b3009" + "a203020107" + "ac023000");
    assertThat(Messages.decodeSealedPart(part).getNonce()).isEqualTo(7);
  }
}
