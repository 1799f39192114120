package dev.propolis.kerberos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.propolis.kerberos.KerberosException.Reason;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.function.Executable;

/** Inputs and assertions that several tests share. */
final class Fixtures {
  static final Duration TIMEOUT = Duration.ofSeconds(10);
  static final int AES_128 = 17;
  static final int AES_256 = 18;

  private Fixtures() {}

  static void assertFails(Executable call, Reason reason, String... phrases) {
    KerberosException failure = assertThrows(KerberosException.class, call);
    assertThat(failure).hasMessageContainingAll(phrases);
    assertThat(failure.reason()).isEqualTo(reason);
  }

  static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = listen()) {
      return socket.getLocalPort();
    }
  }

  static String realm(String name, int... ports) {
    StringBuilder text = new StringBuilder("[realms]\n" + name + " = {\n");
    for (int port : ports) {
      text.append("kdc = 127.0.0.1:").append(port).append('\n');
    }
    return text.append("}\n").toString();
  }

  static Kerberos settings(byte[] keytab, String conf) {
    return Kerberos.builder().keytab(keytab).krb5Conf(conf).build();
  }

  static byte[] keytab(byte[]... entries) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(new byte[] {5, 2});
    Arrays.stream(entries).forEach(out::writeBytes);
    return out.toByteArray();
  }

  /** A key that tells its version: every byte is the version's lowest. */
  static byte[] key(int version, int type) {
    byte[] key = new byte[type == AES_128 ? 16 : 32];
    Arrays.fill(key, (byte) version);
    return key;
  }

  static byte[] entry(String name, int version, int type) {
    Principal principal = Principal.parse(name);
    ByteBuffer out = ByteBuffer.allocate(512).putInt(0).putShort((short) principal.parts().size());
    putCounted(out, principal.realm().getBytes(StandardCharsets.UTF_8));
    principal.parts().forEach(part -> putCounted(out, part.getBytes(StandardCharsets.UTF_8)));
    out.putInt(1).putInt(0).put((byte) version).putShort((short) type);
    putCounted(out, key(version, type));
    out.putInt(version).putInt(0, out.position() - Integer.BYTES);
    byte[] entry = new byte[out.position()];
    out.get(0, entry);
    return entry;
  }

  private static void putCounted(ByteBuffer out, byte[] bytes) {
    out.putShort((short) bytes.length).put(bytes);
  }
}
