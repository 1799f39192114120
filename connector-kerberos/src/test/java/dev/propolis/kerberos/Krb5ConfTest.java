package dev.propolis.kerberos;

import static dev.propolis.kerberos.Fixtures.assertFails;
import static dev.propolis.kerberos.Fixtures.realm;
import static dev.propolis.kerberos.Fixtures.settings;
import static dev.propolis.kerberos.KerberosException.Reason.INVALID_SETTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Krb5ConfTest {
  private static Krb5Conf parse(String text) {
    return Krb5Conf.read(settings(new byte[0], text).krb5Conf());
  }

  @Test
  void readsWhatAdministratorsWrite() {
    String text =
        """
        \uFEFF[realms] # the clusters
          ; kdc = old
          A.TEST = {
            kdc = "KDC1.a.test"  # first
            kdc=tcp/kdc2.a.test:1088*
            kdc = https://proxy.a.test/KdcProxy
            auth_to_local = RULE:[2:$1@$0](.{2}@A.TEST)s/@.*//
            auth_to_local_names = {
              kdc = nested
            }
            kdc = kdc3.a.test kdc1.a.test:88
          }*
          A.TEST = { kdc = after-final }
          B.TEST =
          {
            kdc* = b
            kdc = after-final
          }
        [plugins]*
          cache = KEYRING:persistent:%{uid}
        [realms]
          C.TEST = { kdc = c }
        """;
    Krb5Conf conf = parse(text.replace("\n", "\r\n"));
    assertThat(conf.kdcs("A.TEST"))
        .hasToString("[kdc1.a.test:88, kdc2.a.test:1088, kdc3.a.test:88]");
    assertThat(conf.kdcs("B.TEST")).hasToString("[b:88]");
    assertThat(conf.kdcs("C.TEST")).hasToString("[c:88]");
  }

  @ParameterizedTest
  @CsvSource({
    "[::1]:750, [::1]:750",
    "[::1], [::1]:88",
    "::1, [::1]:88",
    "UDP/MIT.test., mit.test:88"
  })
  void readsAddresses(String written, String meant) {
    assertThat(parse("[realms]\nA = {\nkdc = " + written + "\n}").kdcs("A").get(0))
        .hasToString(meant);
  }

  @Test
  void saysWhatIsWrong() {
    assertFails(() -> parse(realm("A", 88)).kdcs("a"), INVALID_SETTING, "no KDC for the realm a");
    assertFails(() -> parse(realm("A", 99_999)).kdcs("A"), INVALID_SETTING, "no usable KDC");
    assertFails(() -> parse("conf/krb5.conf"), INVALID_SETTING, "holds no settings");
    assertFails(() -> parse("[realms]\n}"), INVALID_SETTING, "line 2");
    assertFails(() -> parse("[realms]\n" + "a = {".repeat(9999)), INVALID_SETTING, "line 2");
    assertThatThrownBy(() -> parse("[realms]\n\nsecret"))
        .hasMessageContaining("line 3")
        .hasMessageNotContaining("secret");
  }

  @Test
  void includesFilesOnlyFromAFile(@TempDir Path folder) throws IOException {
    Path parts = Files.createDirectory(folder.resolve("parts"));
    Files.writeString(parts.resolve("b.conf"), realm("A", 2));
    Files.writeString(parts.resolve("a"), realm("A", 1));
    Files.writeString(parts.resolve("a.rpmsave"), realm("A", 9));
    Path more = Files.writeString(folder.resolve("more"), realm("A", 3));
    String text = "includedir " + parts + "\nincludedir absent\ninclude more\n" + realm("A", 4);
    Source main = Source.file("krb5.conf", Files.writeString(folder.resolve("main"), text));

    assertThat(Krb5Conf.read(main).kdcs("A"))
        .extracting(KdcAddress::port)
        .containsExactly(1, 2, 3, 4);
    assertFails(() -> parse(text), INVALID_SETTING, "may not include files");
    Files.writeString(more, "include more");
    assertFails(() -> Krb5Conf.read(main), INVALID_SETTING, "includes itself");
    Files.delete(more);
    assertFails(() -> Krb5Conf.read(main), INVALID_SETTING, "more does not exist");
  }

  @ParameterizedTest
  @CsvSource({
    "hive/_HOST@R, HIVE.a.test, hive/hive.a.test@R",
    "hive/Named@R, other, hive/Named@R",
    "hive/_host@R, other, hive/_host@R",
    "hive/_HOST, x.y.a.test, hive/x.y.a.test@A",
    "hive/_HOST, a.test, hive/a.test@FALLBACK",
    "hive/one.a.test, other, hive/one.a.test@ONE",
    "hive/_HOST, x.b.test, hive/x.b.test@B"
  })
  void completesServicePrincipals(String pattern, String host, String expected) {
    Krb5Conf conf = parse("[domain_realm]\n.A.test = A\none.a.test = ONE\nb.test = B");
    assertThat(ServiceNames.resolve(pattern, host, conf, "FALLBACK")).hasToString(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hive/", "hive/x@", "@R", "hive/x@R@R", "hive/\u00e9@R"})
  void refusesMalformedPrincipals(String pattern) {
    Krb5Conf conf = parse(realm("R", 88));
    assertFails(
        () -> ServiceNames.resolve(pattern, "x", conf, "R"), INVALID_SETTING, "not a usable");
  }
}
