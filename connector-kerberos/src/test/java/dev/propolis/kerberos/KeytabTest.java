package dev.propolis.kerberos;

import static dev.propolis.kerberos.Fixtures.AES_128;
import static dev.propolis.kerberos.Fixtures.AES_256;
import static dev.propolis.kerberos.Fixtures.assertFails;
import static dev.propolis.kerberos.Fixtures.entry;
import static dev.propolis.kerberos.Fixtures.key;
import static dev.propolis.kerberos.Fixtures.keytab;
import static dev.propolis.kerberos.KerberosException.Reason.INVALID_SETTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.apache.kerby.kerberos.kerb.type.base.EncryptionKey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeytabTest {
  private static final byte[] ALICE = entry("alice@A", 1, AES_256);

  private static Keytab read(byte[] content) {
    return Keytab.read(Source.memory("keytab", content));
  }

  @Test
  void takesTheNewestKeyOfEachType() {
    byte[] gap = {-1, -1, -1, -2, 0, 0};
    Keytab keytab =
        read(
            keytab(
                entry("alice@A", 255, AES_256),
                gap,
                entry("alice@A", 257, AES_128),
                entry("alice@A", 257, AES_256),
                entry("alice@A", 257, 20),
                entry("bob@A", 300, AES_256)));
    assertThat(keytab.keys(Principal.parse("alice@A")))
        .extracting(EncryptionKey::getKeyData)
        .containsExactly(key(257, AES_256), key(257, AES_128));
  }

  @Test
  void needsAChoiceAmongSeveralPrincipals() {
    Keytab keytab = read(keytab(ALICE, entry("alice@B", 1, AES_256), entry("etl/x@A", 1, AES_128)));
    assertThat(keytab.choose(Optional.of("etl/x"))).hasToString("etl/x@A");
    assertThat(keytab.choose(Optional.of("alice@B"))).hasToString("alice@B");
    assertFails(
        () -> keytab.choose(Optional.empty()), INVALID_SETTING, "alice@A, alice@B, etl/x@A");
    assertFails(() -> keytab.choose(Optional.of("alice")), INVALID_SETTING, "several principals");
    assertFails(() -> keytab.choose(Optional.of("bob")), INVALID_SETTING, "no key for bob");
  }

  @Test
  void namesTheUnusableKeyTypes() {
    Keytab keytab = read(keytab(entry("alice@A", 1, 20), entry("alice@A", 1, 23)));
    assertFails(() -> keytab.choose(Optional.empty()), INVALID_SETTING, "only RC4, AES-SHA2");
  }

  @Test
  void refusesWhatIsNoKeytab() {
    assertFails(() -> read(new byte[0]), INVALID_SETTING, "not a keytab");
    assertFails(() -> read(new byte[] {'B', 'Q', 'I'}), INVALID_SETTING, "not a keytab");
    assertFails(() -> read(keytab()), INVALID_SETTING, "holds no keys");
    assertFails(() -> read(keytab(new byte[] {-128, 0, 0, 0})), INVALID_SETTING, "damaged");
    byte[] whole = keytab(ALICE);
    for (int length = 3; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertFails(() -> read(cut), INVALID_SETTING, "cut short");
    }
  }

  @Test
  void refusesAPathThatIsNoSmallFile(@TempDir Path folder) throws IOException {
    Source missing = Source.file("keytab", folder.resolve("none"));
    assertFails(missing::read, INVALID_SETTING, "none does not exist");
    assertFails(Source.file("keytab", folder)::read, INVALID_SETTING, "not a regular file");
    Path large = Files.write(folder.resolve("large"), new byte[Source.MAX_BYTES + 1]);
    assertFails(Source.file("keytab", large)::read, INVALID_SETTING, "larger than 4 MiB");
  }
}
