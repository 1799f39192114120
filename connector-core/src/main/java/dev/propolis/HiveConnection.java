package dev.propolis;

import static java.util.Objects.requireNonNull;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.format.ColumnMatching;
import dev.propolis.internal.catalog.Catalog;
import dev.propolis.internal.catalog.Classifier;
import dev.propolis.internal.catalog.LocationPolicy;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.source.Warehouse;
import dev.propolis.internal.thrift.ThriftCatalog;
import dev.propolis.storage.LocalStorage;
import dev.propolis.storage.Storage;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One metastore, and the files of its tables. A connection is thread-safe, and its runs share its
 * threads and memory.
 *
 * <pre>{@code
 * try (HiveConnection hive = HiveConnection.builder("thrift://metastore:9083").open()) {
 *   ProfileResult profile = hive.datastore("sales").profile().tables("orders").run();
 * }
 * }</pre>
 */
public final class HiveConnection implements AutoCloseable {
  private final Warehouse warehouse;
  private final Workers workers;

  private HiveConnection(Warehouse warehouse, Workers workers) {
    this.warehouse = warehouse;
    this.workers = workers;
  }

  /** Starts the settings for the metastore at {@code thrift://HOST:PORT}. */
  public static Builder builder(String metastoreUri) {
    return new Builder(requireNonNull(metastoreUri));
  }

  /** The names of the databases, sorted. */
  public List<String> databases() {
    return warehouse.catalog().databases();
  }

  /** One database. Whether it exists is found out when it is first used. */
  public Datastore datastore(String database) {
    return new Datastore(this, Selection.normalized(database));
  }

  /** A sync of every database, until it is narrowed to some tables. */
  public Sync sync() {
    return new Sync(this, Selection.EVERYTHING);
  }

  /** A profile of every database, until it is narrowed to some tables. */
  public Profile profile() {
    return new Profile(this, Selection.EVERYTHING);
  }

  /** A scan whose checks may be for any database. */
  public Scan scan() {
    return new Scan(this, Selection.EVERYTHING);
  }

  Warehouse warehouse() {
    return warehouse;
  }

  Workers workers() {
    return workers;
  }

  /** Cancels what is running, and closes every socket. Closing twice is harmless. */
  @Override
  public void close() {
    workers.close();
    warehouse.catalog().close();
  }

  /** The settings of a connection. */
  public static final class Builder {
    private static final int MAX_THREADS = 4096;

    private final String metastoreUri;
    private boolean allowLocalFiles;
    private int threads = Runtime.getRuntime().availableProcessors();
    private long memoryBytes = Runtime.getRuntime().maxMemory() / 4;
    private Duration timeout = Duration.ofMinutes(2);
    private @Nullable OrcColumnMatching orcColumnMatching;
    private UnaryOperator<Catalog> catalogWrapper = UnaryOperator.identity();
    private UnaryOperator<Storage> storageWrapper = UnaryOperator.identity();

    private Builder(String metastoreUri) {
      this.metastoreUri = metastoreUri;
    }

    /**
     * Reads tables at {@code file:} locations. They are declined otherwise, because whoever can
     * register a table could then read this machine's files.
     */
    public Builder allowLocalFiles() {
      allowLocalFiles = true;
      return this;
    }

    /** The threads that decode and compute. The default is one for each processor. */
    public Builder threads(int count) {
      require(
          count > 0 && count <= MAX_THREADS,
          "threads must be from 1 to " + MAX_THREADS + ", but is " + count);
      threads = count;
      return this;
    }

    /** The memory for the keys of {@code unique} checks. The default is a quarter of the heap. */
    public Builder memory(long bytes) {
      require(bytes > 0, "memory must be above 0, but is " + bytes);
      memoryBytes = bytes;
      return this;
    }

    /** The longest wait for a reply from the metastore. The default is two minutes. */
    public Builder timeout(Duration longestWait) {
      require(
          longestWait.toMillis() > 0,
          "timeout must be at least a millisecond, but is " + longestWait);
      timeout = longestWait;
      return this;
    }

    /** How a table's columns are found in ORC files, which is a setting of HiveServer2's. */
    public Builder orcColumnMatching(OrcColumnMatching matching) {
      orcColumnMatching = requireNonNull(matching);
      return this;
    }

    /** Lets tests see each call to the metastore and to storage. */
    Builder wrap(UnaryOperator<Catalog> catalog, UnaryOperator<Storage> storage) {
      catalogWrapper = catalog;
      storageWrapper = storage;
      return this;
    }

    /**
     * Connects to the metastore.
     *
     * @throws PropolisException if a setting is wrong, or the metastore cannot be reached
     */
    public HiveConnection open() {
      Catalog catalog = catalogWrapper.apply(ThriftCatalog.open(metastoreUri, timeout));
      Workers workers = new Workers(threads, memoryBytes);
      Classifier classifier = new Classifier(new LocationPolicy(allowLocalFiles));
      Storage storage = storageWrapper.apply(new LocalStorage());
      return new HiveConnection(
          new Warehouse(catalog, classifier, storage, orcMatching(catalog), workers.waiting()),
          workers);
    }

    private ColumnMatching orcMatching(Catalog catalog) {
      if (orcColumnMatching == null) {
        return catalog.isHive4OrLater()
            ? ColumnMatching.BY_POSITION_OR_WARN
            : ColumnMatching.WHERE_BOTH_AGREE;
      }
      return orcColumnMatching == OrcColumnMatching.POSITION
          ? ColumnMatching.BY_POSITION
          : ColumnMatching.BY_EXACT_NAME;
    }

    private static void require(boolean condition, String message) {
      if (!condition) {
        throw new PropolisException(ErrorCode.INVALID_SETTING, message + ".");
      }
    }
  }
}
