package dev.propolis.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.kerby.kerberos.kerb.keytab.Keytab;
import org.apache.kerby.kerberos.kerb.keytab.KeytabEntry;
import org.apache.kerby.kerberos.kerb.type.base.PrincipalName;
import org.junit.jupiter.api.Test;

class TestKdcTest {
  @Test
  void rotationRewritesTheKeytabWithTheNextVersion() throws IOException {
    String krb5Conf = System.getProperty("java.security.krb5.conf");
    try (TestKdc kdc = TestKdc.start("A.TEST")) {
      Path keytab = kdc.addPrincipal("alice");
      assertThat(kdc.addPrincipal("alice@A.TEST")).isEqualTo(keytab);
      assertThat(keyVersions(keytab)).containsExactly(1, 1);

      kdc.rotate("alice");

      assertThat(keyVersions(keytab)).containsExactly(2, 2);
      assertThatIllegalStateException()
          .isThrownBy(() -> kdc.rotate("bob"))
          .withMessageContaining("bob@A.TEST");
      assertThat(System.getProperty("java.security.krb5.conf")).isEqualTo(krb5Conf);
    }
  }

  private static List<Integer> keyVersions(Path keytab) throws IOException {
    return Keytab.loadKeytab(keytab.toFile())
        .getKeytabEntries(new PrincipalName("alice@A.TEST"))
        .stream()
        .map(KeytabEntry::getKvno)
        .toList();
  }
}
