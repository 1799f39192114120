package dev.propolis.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;

/** Replaces a text file at once, so that no reader sees half of it, and a failure keeps the old. */
final class OutputFile {
  interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private OutputFile() {}

  static void write(Path file, Content content) {
    replace(file, content);
  }

  static void writeOwnerOnly(Path file, Content content) {
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      replace(
          file,
          content,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } else {
      replace(file, content);
    }
  }

  private static void replace(Path file, Content content, FileAttribute<?>... attributes) {
    // The move would put a file in the place of a device or a pipe.
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING, "Cannot write " + file + ". It is not a regular file.");
    }
    try {
      requireMarkupOrNothing(file);
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      Path directory = requireNonNull(target.getParent());
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      Path draft = directory.resolve("." + UUID.randomUUID() + ".tmp");
      try {
        try (FileChannel channel =
                FileChannel.open(
                    draft,
                    Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                    attributes);
            Writer out =
                new BufferedWriter(
                    new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8))) {
          content.writeTo(out);
          out.flush();
          channel.force(false);
        }
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING,
          "Cannot write "
              + file
              + " ("
              + e.getClass().getSimpleName()
              + "). Its directory must be writable, and have room.",
          e);
    }
  }

  /** A slip in the path must not cost the store, the settings or the checks. */
  private static void requireMarkupOrNothing(Path file) throws IOException {
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        int first = in.read();
        if (first >= 0 && first != '<') {
          throw new PropolisException(
              ErrorCode.INVALID_SETTING,
              "Will not replace " + file + ", which is neither HTML nor XML. Choose another name.");
        }
      }
    }
  }
}
