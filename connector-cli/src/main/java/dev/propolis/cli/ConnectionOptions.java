package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.OrcColumnMatching;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that describe a connection. Each wins over the settings. */
final class ConnectionOptions {
  @Mixin private ServerOptions server = new ServerOptions();

  @Option(
      names = "--allowed-location",
      paramLabel = "PREFIX",
      description = "Decline what lies elsewhere. May be repeated.")
  private List<String> allowedLocations = new ArrayList<>();

  @Option(names = "--allow-local-files", description = "Read tables at file: locations.")
  private boolean allowLocalFiles;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each processor.")
  private @Nullable Integer threads;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = Size.class,
      description =
          "For the keys of checks and wide profiles, such as 2g. Default: a quarter of the heap.")
  private @Nullable Long memory;

  @Option(
      names = "--spill-dir",
      paramLabel = "DIR",
      description = "For keys that the memory does not hold. Default: the temporary directory.")
  private @Nullable Path spillDirectory;

  @Option(
      names = "--spill-limit",
      paramLabel = "SIZE",
      converter = Size.class,
      description = "Default: half of the free disk.")
  private @Nullable Long spillLimit;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "Of today's date, and of the times in tables. Default: UTC.")
  private @Nullable ZoneId zone;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The longest wait for a reply. Default: 120.")
  private @Nullable Integer timeoutSeconds;

  @Option(
      names = "--orc-column-matching",
      paramLabel = "position|name",
      description = "How HiveServer2 finds a table's columns in ORC files.")
  private @Nullable OrcColumnMatching orcColumnMatching;

  @Option(
      names = "--server-zone",
      paramLabel = "ZONE",
      description = "The Hive server's, for timestamps whose file names none. Default: UTC.")
  private @Nullable ZoneId serverZone;

  @Option(names = "--no-skipping", description = "Do not rule out data by its statistics.")
  private boolean noSkipping;

  boolean describesServer() {
    return server.isGiven();
  }

  HiveConnection.Builder builder(Config.Connection connection) {
    return tuned(server.builder(connection), connection.settings());
  }

  /** For a connection that a check refers to. The given addresses and identity are not its own. */
  HiveConnection.Builder referencedBuilder(Config.Connection connection) {
    return tuned(new ServerOptions().builder(connection), connection.settings());
  }

  private HiveConnection.Builder tuned(HiveConnection.Builder builder, Section settings) {
    if (noSkipping || !settings.flag("skipping").orElse(true)) {
      builder.withoutSkipping();
    }
    if (allowLocalFiles || settings.flag("allow_local_files").orElse(false)) {
      builder.allowLocalFiles();
    }
    settings.apply(
        allowedLocations.isEmpty() ? null : allowedLocations,
        "allowed_locations",
        (section, key) -> Optional.of(section.allowedNames(key)),
        places -> places.forEach(builder::allowedLocations));
    settings.apply(threads, "threads", Section::count, builder::threads);
    settings.apply(memory, "memory", Section::size, builder::memory);
    settings.apply(spillDirectory, "spill_dir", Section::path, builder::spillDirectory);
    settings.apply(spillLimit, "spill_limit", Section::size, builder::spillLimit);
    settings.apply(zone, "zone", Section::zone, builder::zone);
    settings.apply(serverZone, "server_zone", Section::zone, builder::serverZone);
    settings.apply(
        timeoutSeconds,
        "timeout",
        Section::count,
        seconds -> builder.timeout(Duration.ofSeconds(seconds)));
    settings.apply(
        orcColumnMatching,
        "orc_column_matching",
        (section, key) ->
            section.value(
                key,
                "position or name",
                text -> OrcColumnMatching.valueOf(text.toUpperCase(Locale.ROOT))),
        builder::orcColumnMatching);
    return builder;
  }
}
