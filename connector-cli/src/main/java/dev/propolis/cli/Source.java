package dev.propolis.cli;

import dev.propolis.Datastore;
import dev.propolis.HiveConnection;
import dev.propolis.error.PropolisException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** An open connection with its settings, and the other connections that its checks refer to. */
final class Source implements AutoCloseable {
  private final Config config;
  private final Config.Connection connection;
  private final Function<Config.Connection, HiveConnection> opener;
  private final HiveConnection hive;
  private final Map<String, HiveConnection> others = new HashMap<>();
  private final Set<String> tried = new HashSet<>();

  Source(
      Config config,
      Config.Connection connection,
      ConnectionOptions options,
      PrivacyOptions privacy) {
    this.config = config;
    this.connection = connection;
    this.opener =
        other -> privacy.applyTo(options.referencedBuilder(other), other.settings()).open();
    this.hive = privacy.applyTo(options.builder(connection), connection.settings()).open();
  }

  HiveConnection hive() {
    return hive;
  }

  Config config() {
    return config;
  }

  Config.Connection connection() {
    return connection;
  }

  Section settings() {
    return connection.settings();
  }

  /**
   * The database that {@code CONNECTION.database} names. It is absent for any other name, and if
   * that connection cannot be opened, which must cost only the checks that need it.
   */
  Optional<Datastore> configuredDatastore(String name, Console console) {
    int dot = name.lastIndexOf('.');
    return dot < 0
        ? Optional.empty()
        : config
            .find(name.substring(0, dot))
            .flatMap(other -> open(other, console))
            .map(other -> other.datastore(name.substring(dot + 1)));
  }

  private Optional<HiveConnection> open(Config.Connection other, Console console) {
    if (other.name().equals(connection.name())) {
      return Optional.of(hive);
    }
    try {
      if (tried.add(other.name())) {
        others.put(other.name(), opener.apply(other));
      }
    } catch (PropolisException e) {
      console.note(
          "Error: The checks that refer to " + other.name() + " cannot be run. " + e.getMessage());
    }
    return Optional.ofNullable(others.get(other.name()));
  }

  @Override
  public void close() {
    try (hive) {
      others.values().forEach(HiveConnection::close);
    }
  }
}
