package dev.propolis.storage.hadoop;

import static java.util.Objects.requireNonNull;

import dev.propolis.storage.FileEntry;
import dev.propolis.storage.InputFile;
import dev.propolis.storage.Location;
import dev.propolis.storage.Storage;
import dev.propolis.storage.StorageException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The HDFS clusters and S3 buckets of one connection, each opened when it is first needed. */
public final class HadoopStorage implements Storage {
  private static final String MOUNTER = HadoopStorage.class.getPackageName() + ".isolated.";

  private final Function<String, HadoopOptions> optionsByFileSystem;
  private final Map<String, Mount> mounts = new ConcurrentHashMap<>();
  private volatile boolean closed;

  public HadoopStorage(HadoopOptions options) {
    this.optionsByFileSystem = fileSystem -> options;
  }

  /** On another machine, the file systems that were lent, each under its scheme and authority. */
  public HadoopStorage(Map<String, HadoopOptions> lent) {
    this.optionsByFileSystem = fileSystem -> requireNonNull(lent.get(fileSystem));
  }

  /** Lends the file system of a location. */
  public HadoopOptions.Loan lend(String location) throws IOException {
    Mount mount = mountOf(location);
    HadoopOptions.Loan loan = mount.lend();
    return new HadoopOptions.Loan() {
      @Override
      public HadoopOptions options() {
        return loan.options();
      }

      @Override
      public void renew() throws IOException {
        mount.loader.run(loan::renew);
      }

      @Override
      public void close() throws IOException {
        mount.takeBack(loan);
      }
    };
  }

  @Override
  public List<FileEntry> list(String location) throws IOException {
    Mount mount = mountOf(location);
    return mount.loader.call(() -> mount.storage().list(location));
  }

  @Override
  public InputFile open(FileEntry entry) throws IOException {
    Mount mount = mountOf(entry.location());
    InputFile file = mount.loader.call(() -> mount.storage().open(entry));
    return InputFile.of(
        entry.length(),
        (position, into, offset, length) ->
            mount.loader.run(() -> file.read(position, into, offset, length)),
        () -> mount.loader.run(file::close));
  }

  @Override
  public void publish(InputStream content, String location) throws IOException {
    Mount mount = mountOf(location);
    mount.loader.run(() -> mount.storage().publish(content, location));
  }

  @Override
  public void remove(String location) throws IOException {
    Mount mount = mountOf(location);
    mount.loader.run(() -> mount.storage().remove(location));
  }

  private Mount mountOf(String text) {
    Location location = Location.parse(text).orElseThrow();
    return mounts.computeIfAbsent(location.fileSystem(), unused -> new Mount(location));
  }

  @Override
  public void close() throws IOException {
    closed = true;
    IOException first = null;
    for (Mount mount : mounts.values()) {
      try {
        mount.close();
      } catch (IOException e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private final class Mount {
    final Location location;
    final boolean isS3;
    final PrivateHadoop loader;
    private final HadoopOptions options;
    private final Set<HadoopOptions.Loan> loans = new HashSet<>();
    private Mounter.@Nullable Mounted storage;

    Mount(Location location) {
      this.location = location;
      this.options = optionsByFileSystem.apply(location.fileSystem());
      this.isS3 = location.scheme().equals("s3a");
      this.loader = !isS3 && options.isHdfsSecure() ? PrivateHadoop.SECURE : PrivateHadoop.PLAIN;
    }

    synchronized Mounter.Mounted storage() throws IOException {
      if (closed) {
        throw new IOException("the connection is closed");
      }
      if (storage == null) {
        storage = mount();
      }
      return storage;
    }

    private Mounter.Mounted mount() throws IOException {
      try {
        return loader
            .loadClass(MOUNTER + (isS3 ? "S3Mounter" : "HdfsMounter"))
            .asSubclass(Mounter.class)
            .getConstructor()
            .newInstance()
            .mount(location, options);
      } catch (ReflectiveOperationException | LinkageError e) {
        throw new StorageException(
            StorageException.Kind.UNKNOWN_FILE_SYSTEM,
            isS3
                ? "S3 needs libraries that are missing. Add the dependency dev.propolis:connector-s3, with type pom"
                : "Hadoop's client cannot be loaded ("
                    + e
                    + "). Put hadoop-client-api and hadoop-client-runtime of one version on the class path",
            e);
      }
    }

    synchronized HadoopOptions.Loan lend() throws IOException {
      HadoopOptions.Loan loan = loader.call(() -> storage().lend());
      loans.add(loan);
      return loan;
    }

    synchronized void takeBack(HadoopOptions.Loan loan) throws IOException {
      if (loans.remove(loan)) {
        loader.run(loan::close);
      }
    }

    /** Tokens can be cancelled only while the file system is open. */
    synchronized void close() throws IOException {
      Storage open = storage;
      storage = null;
      if (open != null) {
        try (Closeable unused = () -> loader.run(open::close)) {
          for (HadoopOptions.Loan loan : List.copyOf(loans)) {
            takeBack(loan);
          }
        }
      }
    }
  }
}
