package dev.propolis.internal.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/** Hashes that users store, and that therefore never change. */
public final class Fingerprints {
  public static final String KEYED_ALGORITHM = "HmacSHA256";

  private Fingerprints() {}

  /** The first eight bytes of the SHA-256 of the parts' UTF-8, with a zero byte between them. */
  public static long of(@Nullable Object... parts) {
    try {
      return ByteBuffer.wrap(
              MessageDigest.getInstance("SHA-256")
                  .digest(
                      Stream.of(parts).map(String::valueOf).collect(joining("\0")).getBytes(UTF_8)))
          .getLong();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  public static String hexOf(@Nullable Object... parts) {
    return HexFormat.of().toHexDigits(of(parts));
  }

  public static long keyed(SecretKey key, String text) {
    try {
      Mac mac = Mac.getInstance(KEYED_ALGORITHM);
      mac.init(key);
      return ByteBuffer.wrap(mac.doFinal(text.getBytes(UTF_8))).getLong();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
