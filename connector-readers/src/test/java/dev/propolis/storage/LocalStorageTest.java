package dev.propolis.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.format.RandomValues;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest {
  @TempDir Path directory;

  private final Storage storage = new LocalStorage(List.of());

  private FileEntry write(String name, byte[] bytes) throws IOException {
    return storage.list("file:" + Files.write(directory.resolve(name), bytes)).get(0);
  }

  @Test
  void listsChildrenWithoutDecodingTheirNames() throws IOException {
    FileEntry file = write("a%20b c", new byte[3]);
    Files.createDirectory(directory.resolve("k=1"));
    List<FileEntry> children = storage.list("file:" + directory);
    assertThat(file.name()).isEqualTo("a%20b c");
    assertThat(children).hasSize(2).contains(file);
    assertThat(children)
        .filteredOn(FileEntry::isDirectory)
        .map(FileEntry::name)
        .containsExactly("k=1");
  }

  @Test
  void reportsAMissingLocation() {
    assertThatThrownBy(() -> storage.list("file:" + directory.resolve("none")))
        .isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void readsExactlyTheRangeAskedFor() throws IOException {
    byte[] bytes = RandomValues.bytes(new Random(1), 3 << 20);
    try (InputFile file = storage.open(write("f", bytes))) {
      byte[] read = new byte[bytes.length];
      file.read(5, read, 2, bytes.length - 5);
      assertThat(Arrays.mismatch(read, 2, read.length - 3, bytes, 5, bytes.length)).isEqualTo(-1);
      assertThatThrownBy(() -> file.read(bytes.length - 1, read, 0, 2))
          .isInstanceOf(EOFException.class);
    }
  }

  @Test
  void refusesAFileThatChangedAfterListing() throws IOException {
    FileEntry listed = write("f", new byte[1]);
    write("f", new byte[2]);
    assertThatThrownBy(() -> storage.open(listed)).hasMessageContaining("changed");
  }
}
