package dev.propolis.kerberos;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kerby.kerberos.kerb.type.base.EncryptionKey;

/** The content of a keytab at one moment, in the format that MIT, Heimdal and ktpass write. */
final class Keytab {
  private static final short MAGIC = 0x0502;
  private static final int AES_128 = 17;
  private static final int AES_256 = 18;
  private static final Map<Integer, Integer> USABLE_KEY_LENGTHS = Map.of(AES_128, 16, AES_256, 32);
  private static final int MAX_NAMES_SHOWN = 10;

  private record Entry(String principal, long version, int type, ByteBuffer key) {}

  private final Source source;
  private final byte[] content;
  private final List<Entry> entries;

  private Keytab(Source source, byte[] content, List<Entry> entries) {
    this.source = source;
    this.content = content;
    this.entries = entries;
  }

  static Keytab read(Source source) {
    byte[] content = source.read();
    ByteBuffer in = ByteBuffer.wrap(content);
    if (in.remaining() < Short.BYTES || in.getShort() != MAGIC) {
      throw source.invalid(
          "is not a keytab. Give the binary file that kadmin, ktutil or ktpass wrote.");
    }
    List<Entry> entries = new ArrayList<>();
    try {
      while (in.hasRemaining()) {
        int size = in.getInt();
        if (size == 0) {
          break;
        }
        // A negative size marks the gap that a removed entry left.
        ByteBuffer entry = take(in, Math.abs((long) size));
        if (size > 0) {
          entries.add(entry(entry));
        }
      }
    } catch (BufferUnderflowException e) {
      throw source.invalid("is cut short or damaged. Copy or export it again.");
    }
    if (entries.isEmpty()) {
      throw source.invalid("holds no keys. Export it again.");
    }
    return new Keytab(source, content, entries);
  }

  private static Entry entry(ByteBuffer in) {
    int partCount = Short.toUnsignedInt(in.getShort());
    String realm = text(in);
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < partCount; i++) {
      parts.add(text(in));
    }
    take(in, 2 * Integer.BYTES); // The name's type and the time of export.
    long shortVersion = Byte.toUnsignedInt(in.get());
    int type = in.getShort();
    ByteBuffer key = counted(in);
    long longVersion = in.remaining() >= Integer.BYTES ? Integer.toUnsignedLong(in.getInt()) : 0;
    if (key.remaining() != USABLE_KEY_LENGTHS.getOrDefault(type, key.remaining())) {
      throw new BufferUnderflowException();
    }
    String principal = String.join("/", parts) + "@" + realm;
    return new Entry(principal, longVersion == 0 ? shortVersion : longVersion, type, key);
  }

  /** A damaged length could take in key bytes, which must not reach a message as a name. */
  private static String text(ByteBuffer in) {
    String text = StandardCharsets.UTF_8.decode(counted(in)).toString();
    return text.chars().anyMatch(Character::isISOControl) ? "?" : text;
  }

  private static ByteBuffer counted(ByteBuffer in) {
    return take(in, Short.toUnsignedInt(in.getShort()));
  }

  private static ByteBuffer take(ByteBuffer in, long length) {
    if (length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    ByteBuffer taken = in.slice(in.position(), (int) length);
    in.position(in.position() + (int) length);
    return taken;
  }

  /** The principal that logs in. A name without a realm will do if only one principal has it. */
  Principal choose(Optional<String> wanted) {
    List<String> matches =
        principals().stream()
            .filter(
                name -> wanted.map(w -> name.equals(w) || name.startsWith(w + "@")).orElse(true))
            .toList();
    if (matches.isEmpty()) {
      throw lacks(wanted.orElseThrow());
    }
    if (matches.size() > 1) {
      throw source.invalid(
          "holds several principals: %s. Choose one with the principal setting."
              .formatted(show(matches)));
    }
    Principal chosen = Principal.parse(matches.get(0));
    keys(chosen); // Fails now, before any KDC is asked, if no key is usable.
    return chosen;
  }

  /** The newest key of each usable type: the newest first, then the strongest. */
  List<EncryptionKey> keys(Principal principal) {
    String name = principal.toString();
    List<Entry> own = new ArrayList<>(entries);
    own.removeIf(entry -> !entry.principal().equals(name));
    if (own.isEmpty()) {
      throw lacks(name);
    }
    own.sort(Comparator.comparingLong(Entry::version).thenComparingInt(Entry::type).reversed());
    Map<Integer, EncryptionKey> newest = new LinkedHashMap<>();
    for (Entry entry : own) {
      if (USABLE_KEY_LENGTHS.containsKey(entry.type())) {
        byte[] key = new byte[entry.key().remaining()];
        entry.key().get(0, key);
        newest.putIfAbsent(entry.type(), new EncryptionKey(entry.type(), key));
      }
    }
    if (newest.isEmpty()) {
      List<String> types = own.stream().map(entry -> typeName(entry.type())).distinct().toList();
      throw source.invalid(
          ("has no usable key type for %s, only %s. Export it with an aes256-cts-hmac-sha1-96 or"
                  + " aes128-cts-hmac-sha1-96 key.")
              .formatted(name, show(types)));
    }
    return List.copyOf(newest.values());
  }

  /** Tells one content from another without holding on to the keys. */
  String fingerprint() {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  private List<String> principals() {
    return entries.stream().map(Entry::principal).distinct().sorted().toList();
  }

  private KerberosException lacks(String name) {
    return source.invalid(
        "has no key for %s. It holds %s. Change the principal or the keytab."
            .formatted(name, show(principals())));
  }

  private static String show(List<String> names) {
    String shown = String.join(", ", names.stream().limit(MAX_NAMES_SHOWN).toList());
    int hidden = names.size() - MAX_NAMES_SHOWN;
    return hidden > 0 ? shown + " and " + hidden + " more" : shown;
  }

  private static String typeName(int type) {
    return switch (type) {
      case 1, 2, 3 -> "DES";
      case 16 -> "triple DES";
      case 19, 20 -> "AES-SHA2";
      case 23, 24 -> "RC4";
      case 25, 26 -> "Camellia";
      default -> "type " + type;
    };
  }
}
