package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hive.metastore.api.Database;
import org.jspecify.annotations.Nullable;

/**
 * A real Hive 4.0.1 metastore on an in-memory database, in a child JVM that listens on 127.0.0.1.
 * The server and its folder go away when it is closed or this JVM ends. Threads may share it.
 */
public final class TestMetastore implements AutoCloseable {
  private static @Nullable TestMetastore shared;

  private final MetastoreServer server;
  private final MetastoreClient client;
  private final AtomicInteger unnamedDatabases = new AtomicInteger();
  private final AtomicBoolean closed = new AtomicBoolean();

  private TestMetastore(MetastoreServer server) {
    this.server = server;
    this.client = new MetastoreClient(server.port());
  }

  /**
   * Starts a server of the caller's own. The first start on a machine downloads the server's jars
   * into the local Maven repository.
   *
   * @throws IllegalStateException if the jars cannot be fetched or the server does not start
   */
  public static TestMetastore start() {
    MetastoreServer server = MetastoreServer.start();
    try {
      return new TestMetastore(server);
    } catch (RuntimeException e) {
      server.jvm().close();
      throw e;
    }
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

  /** Returns the server's address, {@code thrift://127.0.0.1:PORT}. */
  public String uri() {
    return "thrift://" + MetastoreMain.HOST + ":" + server.port();
  }

  /** Returns a temporary folder that is removed with the server. It holds {@code server.log}. */
  public Path directory() {
    return server.jvm().directory();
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
    Database database = new Database();
    database.setName(folded);
    database.setLocationUri(Location.of(folder).text());
    client().createDatabase(database);
    return new TestDatabase(this, folded, folder);
  }

  MetastoreClient client() {
    requireOpen();
    return client;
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
      server.jvm().close();
      client.close();
    }
  }
}
