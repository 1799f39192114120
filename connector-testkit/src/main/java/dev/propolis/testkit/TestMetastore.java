package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hive.metastore.api.Database;
import org.jspecify.annotations.Nullable;

/**
 * A real Hive metastore on an in-memory database, in a child JVM that listens on 127.0.0.1. The
 * server and its folder go away when it is closed or this JVM ends. Threads may share it.
 */
public final class TestMetastore implements AutoCloseable {
  private static @Nullable TestMetastore shared;

  private final MetastoreServer server;
  private volatile MetastoreClient client;
  private final MetastoreOptions options;
  private final int port;
  private final List<Replica> replicas = new CopyOnWriteArrayList<>();
  private final AtomicInteger unnamedDatabases = new AtomicInteger();
  private final AtomicBoolean closed = new AtomicBoolean();

  TestMetastore(MetastoreServer server, MetastoreOptions options) {
    this.server = server;
    this.options = options;
    // Fixtures always use the first, plain port, so that this JVM needs no Kerberos.
    this.port = options.kerberos() == null ? server.port() : server.serveAnotherPort();
    this.client = new MetastoreClient(server.port());
  }

  /**
   * Starts a Hive 4.0.1 server of the caller's own. The first start on a machine downloads the
   * server's jars into the local Maven repository.
   *
   * @throws IllegalStateException if the jars cannot be fetched or the server does not start
   */
  public static TestMetastore start() {
    return builder().start();
  }

  /**
   * Starts Apache's image of Hive 4.0.1 instead. This needs a Docker engine on this machine, and
   * {@code org.testcontainers:testcontainers} on the class path.
   */
  public static TestMetastore startInDocker() {
    return Builder.on(new MetastoreContainer(), MetastoreOptions.DEFAULT);
  }

  /** Begins a server with another version, Kerberos or a limit. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns the one server that this JVM shares, starting it if need be. Leave it open for the
   * other tests: once it is closed, the next call starts an empty one.
   */
  public static synchronized TestMetastore shared() {
    if (shared == null || shared.closed.get()) {
      shared = start();
    }
    return shared;
  }

  /**
   * Returns the server's address, {@code thrift://127.0.0.1:PORT}. With Kerberos the host is {@code
   * localhost}.
   */
  public String uri() {
    return uriOf(port);
  }

  private String uriOf(int listeningPort) {
    return "thrift://"
        + (options.kerberos() == null ? Ports.ADDRESS : "localhost")
        + ":"
        + listeningPort;
  }

  /**
   * Returns the principal as clients are configured with it, {@code hive/_HOST@REALM}.
   *
   * @throws IllegalStateException if the server does not use Kerberos
   */
  public String servicePrincipal() {
    Kerberos kerberos = options.kerberos();
    if (kerberos == null) {
      throw new IllegalStateException("The test metastore does not use Kerberos");
    }
    return kerberos.principalPattern("hive");
  }

  /** Starts another Thrift server with the same database and settings. It ends with this one. */
  public Replica startReplica() {
    requireOpen();
    Relay relay = new Relay(server.serveAnotherPort());
    Replica replica = new Replica(uriOf(relay.port()), relay);
    replicas.add(replica);
    return replica;
  }

  /**
   * Kills the server, and starts it again at the same address.
   *
   * @throws IllegalStateException unless it was built {@linkplain Builder#restartable restartable}
   */
  public void restart() {
    requireOpen();
    if (!options.isOnDisk()) {
      throw new IllegalStateException(
          "This metastore would lose its tables. Build it restartable()");
    }
    client.close();
    server.restart();
    client = new MetastoreClient(server.port());
  }

  /** Returns a temporary folder that is removed with the server. It holds {@code server.log}. */
  public Path directory() {
    return server.directory();
  }

  /** Creates an empty database with a name that no other call of this method gives. */
  public TestDatabase createDatabase() {
    return createDatabase("test_db_" + unnamedDatabases.incrementAndGet());
  }

  /**
   * Creates an empty database. As in Hive, the name is folded to lower case.
   *
   * @throws IllegalStateException if the metastore refuses the name, or has it already
   */
  public TestDatabase createDatabase(String name) {
    String folded = name.toLowerCase(Locale.ROOT);
    Path folder = directory().resolve("warehouse").resolve(folded + ".db");
    return register(new TestDatabase(this, folded, Location.of(folder), null));
  }

  /**
   * Creates an empty database whose files are uploaded to {@code storage}. So are those of any
   * table or partition in it that has a remote location of its own.
   *
   * @param location such as {@code s3a://bucket/sales.db}
   * @throws IllegalStateException if the metastore refuses the name, or has it already
   */
  public TestDatabase createDatabase(String name, TestStorage storage, String location) {
    return register(
        new TestDatabase(this, name.toLowerCase(Locale.ROOT), Location.of(location), storage));
  }

  private TestDatabase register(TestDatabase database) {
    Database definition = new Database();
    definition.setName(database.name());
    definition.setLocationUri(database.location().text());
    client().createDatabase(definition);
    return database;
  }

  MetastoreClient client() {
    requireOpen();
    return client;
  }

  boolean isClosed() {
    return closed.get();
  }

  /** Call this before writing files, which would bring a removed folder back. */
  void requireOpen() {
    if (closed.get()) {
      throw new IllegalStateException("The test metastore is closed");
    }
  }

  /** Stops the server and removes its folder. A second call does nothing. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      replicas.forEach(Replica::close);
      server.close();
      client.close();
    }
  }

  /** Describes a server. By default it is Hive 4.0.1 with no Kerberos and no limit. */
  public static final class Builder {
    private HiveVersion version = HiveVersion.V4_0;
    private @Nullable Kerberos kerberos;
    private boolean isRestartable;
    private int partitionRequestLimit = MetastoreOptions.NO_LIMIT;

    private Builder() {}

    /** Sets the release of Hive. */
    public Builder version(HiveVersion version) {
      this.version = version;
      return this;
    }

    /** Admits only clients with a ticket from {@code kdc} that accept this protection. */
    public Builder kerberos(TestKdc kdc, Protection protection) {
      kerberos = new Kerberos(kdc, protection);
      return this;
    }

    /** Makes the server refuse a request that would fetch more partitions than this. */
    public Builder partitionRequestLimit(int partitions) {
      if (partitions < 1) {
        throw new IllegalArgumentException(
            "partitionRequestLimit must be positive, but is " + partitions);
      }
      partitionRequestLimit = partitions;
      return this;
    }

    /**
     * Keeps the database on disk, which is slower, so that it survives a {@link
     * TestMetastore#restart()}.
     */
    public Builder restartable() {
      isRestartable = true;
      return this;
    }

    /** Starts the server, as {@link TestMetastore#start()} does. */
    public TestMetastore start() {
      MetastoreOptions options =
          new MetastoreOptions(version, kerberos, partitionRequestLimit, isRestartable);
      return on(MetastoreProcess.start(options, Ports::free), options);
    }

    private static TestMetastore on(MetastoreServer server, MetastoreOptions options) {
      try {
        return new TestMetastore(server, options);
      } catch (RuntimeException e) {
        server.close();
        throw e;
      }
    }
  }

  /** A further Thrift server on a metastore's database. */
  public static final class Replica implements AutoCloseable {
    private final String uri;

    /** Hive's server can only wind down gently, so clients reach it through a relay we can cut. */
    private final Relay relay;

    private Replica(String uri, Relay relay) {
      this.uri = uri;
      this.relay = relay;
    }

    /** Returns the replica's address, in the form of {@link TestMetastore#uri()}. */
    public String uri() {
      return uri;
    }

    /** Cuts the open connections and refuses new ones. A second call does nothing. */
    @Override
    public void close() {
      relay.close();
    }
  }
}
