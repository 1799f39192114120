package dev.propolis.kerberos;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a keytab or a krb5.conf comes from. Prints as a description, never as its content. */
final class Source {
  private static final int MAX_MEBIBYTES = 4;
  static final int MAX_BYTES = MAX_MEBIBYTES << 20;

  private final String description;
  private final @Nullable Path file;
  private final byte[] content;

  private Source(String description, @Nullable Path file, byte[] content) {
    this.description = description;
    this.file = file;
    this.content = content;
  }

  static Source file(String kind, Path file) {
    return new Source(kind + " " + requireNonNull(file, "file"), file, new byte[0]);
  }

  static Source memory(String description, byte[] content) {
    return new Source(description, null, content);
  }

  Optional<Path> path() {
    return Optional.ofNullable(file);
  }

  byte[] read() {
    byte[] bytes = file == null ? content : read(file);
    if (bytes.length > MAX_BYTES) {
      throw invalid("is larger than " + MAX_MEBIBYTES + " MiB. Check that it is the right file.");
    }
    return bytes;
  }

  private byte[] read(Path path) {
    if (Files.notExists(path)) {
      throw invalid("does not exist. Check the path.");
    }
    // Opening a pipe could block for ever.
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw invalid("is not a regular file. Check the path.");
    }
    try (InputStream in = Files.newInputStream(path)) {
      return in.readNBytes(MAX_BYTES + 1);
    } catch (IOException e) {
      throw invalid("cannot be read (" + e + "). Check its permissions.");
    }
  }

  /** A failure whose message is a sentence about this source. */
  KerberosException invalid(String predicate) {
    return KerberosException.invalid("The " + description + " " + predicate);
  }

  @Override
  public String toString() {
    return description;
  }
}
