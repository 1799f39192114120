package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A real HiveServer2 4.0.1 with its own metastore, in a child JVM that listens on 127.0.0.1. Its
 * time zone is UTC. The server and its folder go away when it is closed or this JVM ends. Threads
 * may share it, and their calls take turns.
 */
public final class TestHiveServer implements AutoCloseable {
  private static @Nullable TestHiveServer shared;

  private final HiveServerProcess process;
  private final @Nullable Kerberos kerberos;
  private final String url;
  private final TestMetastore metastore;
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private @Nullable LocalhostCertificate certificate;

  private TestHiveServer(HiveServerProcess process, @Nullable Kerberos kerberos) {
    this.process = process;
    this.kerberos = kerberos;
    ListenerOptions options = new ListenerOptions(false, false, null, null, kerberos);
    this.url = options.url(process.listen(options.settings()));
    this.metastore =
        new TestMetastore(
            new MetastoreProcess(process.jvm(), process.metastorePort()), MetastoreOptions.DEFAULT);
  }

  /**
   * Starts a server of the caller's own. The first start on a machine downloads the server's jars
   * into the local Maven repository.
   *
   * @throws IllegalStateException if the jars cannot be fetched or the server does not start
   */
  public static TestHiveServer start() {
    return builder().start();
  }

  /** Begins a server with Kerberos. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns the one server that this JVM shares, starting it if need be. Leave it open for the
   * other tests: once it is closed, the next call starts an empty one.
   */
  public static synchronized TestHiveServer shared() {
    if (shared == null || shared.metastore.isClosed()) {
      shared = start();
    }
    return shared;
  }

  /**
   * Returns {@code jdbc:hive2://127.0.0.1:PORT/default}, which admits any user by SASL PLAIN. With
   * Kerberos the host is {@code localhost}, and {@code ;principal=hive/_HOST@REALM} follows.
   */
  public String url() {
    return url;
  }

  /** Returns the server's metastore, which never asks for Kerberos. Closing it ends both. */
  public TestMetastore metastore() {
    return metastore;
  }

  /** Begins another way in to the same tables. */
  public ListenerBuilder listener() {
    return new ListenerBuilder(this);
  }

  /**
   * Runs statements in order. All calls share one Hive session, so {@code SET} and {@code USE}
   * last.
   *
   * @throws IllegalStateException with Hive's message, at the first that fails
   */
  public void execute(String... statements) {
    // No other thread's statement may come between a SET and what it is meant for.
    synchronized (process.jvm()) {
      for (String statement : statements) {
        process.run(statement);
      }
    }
  }

  /**
   * Runs a statement as {@link #execute} does, and returns its rows. A value is null, a Boolean,
   * Byte, Short, Integer, Long, Double or {@code byte[]}, or else the String that Hive prints.
   */
  public List<List<Object>> query(String sql) {
    return process.run(sql);
  }

  /** Makes every later query that reads this table fail as under Ranger, even {@link #query}. */
  public void deny(String database, String table) {
    process.jvm().ask("deny", database, table);
  }

  /** Returns the statements that clients sent, in order, failed ones included. */
  public List<String> statements() {
    return process.statements();
  }

  /** Forgets the statements so far. */
  public void clearStatements() {
    process.jvm().ask("clear-statements");
  }

  /** Returns how many operations clients have not closed, whether running, done or cancelled. */
  public int openOperations() {
    return process.count("operations");
  }

  /** Returns how many sessions the server holds for clients. */
  public int openSessions() {
    return process.count("sessions");
  }

  private synchronized LocalhostCertificate certificate() {
    if (certificate == null) {
      certificate = LocalhostCertificate.createIn(metastore.directory());
    }
    return certificate;
  }

  /** Stops the server and removes its folder. A second call does nothing. */
  @Override
  public void close() {
    listeners.forEach(Listener::close);
    metastore.close();
  }

  /** Describes a server. By default it has no Kerberos. */
  public static final class Builder {
    private @Nullable Kerberos kerberos;

    private Builder() {}

    /** Admits only clients with a ticket from {@code kdc} that accept this protection. */
    public Builder kerberos(TestKdc kdc, Protection protection) {
      kerberos = new Kerberos(kdc, protection);
      return this;
    }

    /** Starts the server, as {@link TestHiveServer#start()} does. */
    public TestHiveServer start() {
      HiveServerProcess process = HiveServerProcess.start(kerberos);
      try {
        return new TestHiveServer(process, kerberos);
      } catch (RuntimeException e) {
        process.jvm().close();
        throw e;
      }
    }
  }

  /** Describes a listener. By default it is like the server's own {@link #url()}. */
  public static final class ListenerBuilder {
    private final TestHiveServer server;
    private boolean http;
    private boolean tls;
    private boolean noSasl;
    private ListenerOptions.@Nullable Login login;

    private ListenerBuilder(TestHiveServer server) {
      this.server = server;
    }

    /** Speaks Thrift over HTTP, with Basic authentication or, under Kerberos, SPNEGO. */
    public ListenerBuilder http() {
      http = true;
      return this;
    }

    /** Speaks TLS, with a self-signed certificate for {@code localhost} but not 127.0.0.1. */
    public ListenerBuilder tls() {
      tls = true;
      return this;
    }

    /** Authenticates no one. */
    public ListenerBuilder noSasl() {
      noSasl = true;
      return this;
    }

    /** Admits only this user with this password, as a server with LDAP would. */
    public ListenerBuilder password(String user, String password) {
      login = new ListenerOptions.Login(user, password);
      return this;
    }

    /** Starts the listener. It ends with its server. */
    public Listener start() {
      if (noSasl && login != null) {
        throw new IllegalArgumentException("A listener without SASL cannot check a password");
      }
      server.metastore.requireOpen();
      ListenerOptions options =
          new ListenerOptions(
              http, noSasl, login, tls ? server.certificate() : null, server.kerberos);
      Listener listener =
          new Listener(options, new Relay(server.process.listen(options.settings())));
      server.listeners.add(listener);
      return listener;
    }
  }

  /** A further port of a server. */
  public static final class Listener implements AutoCloseable {
    private final ListenerOptions options;
    private final Relay relay;

    private Listener(ListenerOptions options, Relay relay) {
      this.options = options;
      this.relay = relay;
    }

    /** Returns a JDBC URL with all that a client needs but the user and password. */
    public String url() {
      return options.url(relay.port());
    }

    /**
     * Returns a JKS file that holds the server's certificate.
     *
     * @throws IllegalStateException if the listener does not use TLS
     */
    public Path trustStore() {
      LocalhostCertificate certificate = options.certificate();
      if (certificate == null) {
        throw new IllegalStateException("The listener does not use TLS");
      }
      return certificate.trustStore();
    }

    /** Returns the password of {@link #trustStore()}. */
    public String trustStorePassword() {
      return LocalhostCertificate.PASSWORD;
    }

    /** Cuts the open connections and refuses new ones. A second call does nothing. */
    @Override
    public void close() {
      relay.close();
    }
  }
}
