package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.OrcColumnMatching;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe a connection. */
final class ConnectionOptions {
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,12}(?:\\.\\d{1,6})?) ?(?:([kmgt])i?)?b?");

  @Option(
      names = "--metastore",
      paramLabel = "URI",
      required = true,
      defaultValue = "${env:PROPOLIS_METASTORE}",
      description = "The metastore, as thrift://HOST:PORT. Default: $PROPOLIS_METASTORE.")
  private String metastore = "";

  @Option(names = "--allow-local-files", description = "Read tables at file: locations.")
  private boolean allowLocalFiles;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each processor.")
  private @Nullable Integer threads;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description = "For the keys of unique checks, such as 2g. Default: a quarter of the heap.")
  private @Nullable String memory;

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

  HiveConnection open() {
    HiveConnection.Builder builder = HiveConnection.builder(metastore);
    if (allowLocalFiles) {
      builder.allowLocalFiles();
    }
    Optional.ofNullable(threads).ifPresent(builder::threads);
    Optional.ofNullable(memory).map(ConnectionOptions::bytes).ifPresent(builder::memory);
    Optional.ofNullable(timeoutSeconds).map(Duration::ofSeconds).ifPresent(builder::timeout);
    Optional.ofNullable(orcColumnMatching).ifPresent(builder::orcColumnMatching);
    return builder.open();
  }

  private static long bytes(String size) {
    Matcher parts = SIZE.matcher(size.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING,
          "--memory takes a size such as 512m or 2g, but is '" + size + "'.");
    }
    int power = parts.group(2) == null ? 0 : 1 + "kmgt".indexOf(parts.group(2));
    return (long) (Double.parseDouble(parts.group(1)) * Math.pow(1024, power));
  }
}
