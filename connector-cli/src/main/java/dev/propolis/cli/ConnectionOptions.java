package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.OrcColumnMatching;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.kerberos.Kerberos;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe a connection. */
final class ConnectionOptions {
  @Option(
      names = "--metastore",
      paramLabel = "URI",
      defaultValue = "${env:PROPOLIS_METASTORE:-}",
      description =
          "thrift://HOST:PORT, or several with commas. Default: $PROPOLIS_METASTORE, or hive-site.xml.")
  private String metastore = "";

  @Option(
      names = "--hiveserver2",
      paramLabel = "URL",
      defaultValue = "${env:PROPOLIS_HIVESERVER2}",
      description =
          "jdbc:hive2://HOST:PORT, for the declined tables or, without a metastore, for all. Default: $PROPOLIS_HIVESERVER2, which keeps a password out of the process list.")
  private @Nullable String hiveServer2;

  @Option(
      names = "--hadoop-conf",
      paramLabel = "DIR",
      description = "The cluster's core-site.xml, hdfs-site.xml and hive-site.xml.")
  private @Nullable Path hadoopConf;

  @Option(
      names = "--keytab",
      paramLabel = "FILE",
      description = "Log in to Kerberos with this keytab.")
  private @Nullable Path keytab;

  @Option(
      names = "--krb5-conf",
      paramLabel = "FILE",
      description = "Names the KDCs. Needed with --keytab.")
  private @Nullable Path krb5Conf;

  @Option(
      names = "--service-principal",
      paramLabel = "P",
      description = "The metastore's, such as hive/_HOST@REALM. Default: from hive-site.xml.")
  private @Nullable String servicePrincipal;

  @Option(
      names = "--principal",
      paramLabel = "P",
      description = "Who to log in as, if the keytab holds several.")
  private @Nullable String principal;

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

  HiveConnection open() {
    return builder().open();
  }

  HiveConnection.Builder builder() {
    HiveConnection.Builder builder = HiveConnection.builder(metastore);
    Optional.ofNullable(hiveServer2).ifPresent(builder::hiveServer2);
    if (hadoopConf != null) {
      builder.hadoopConf(hadoopConf);
      // Whoever runs the command is the deployment, so these files may speak for S3 as well.
      Optional.of(hadoopConf.resolve("core-site.xml"))
          .filter(Files::isRegularFile)
          .ifPresent(builder::s3Conf);
    }
    if (Stream.of(keytab, krb5Conf, servicePrincipal, principal).anyMatch(Objects::nonNull)) {
      builder.kerberos(kerberos());
    }
    if (noSkipping) {
      builder.withoutSkipping();
    }
    Optional.ofNullable(serverZone).ifPresent(builder::serverZone);
    allowedLocations.forEach(builder::allowedLocations);
    if (allowLocalFiles) {
      builder.allowLocalFiles();
    }
    Optional.ofNullable(threads).ifPresent(builder::threads);
    Optional.ofNullable(memory).ifPresent(builder::memory);
    Optional.ofNullable(spillDirectory).ifPresent(builder::spillDirectory);
    Optional.ofNullable(spillLimit).ifPresent(builder::spillLimit);
    Optional.ofNullable(zone).ifPresent(builder::zone);
    Optional.ofNullable(timeoutSeconds).map(Duration::ofSeconds).ifPresent(builder::timeout);
    Optional.ofNullable(orcColumnMatching).ifPresent(builder::orcColumnMatching);
    return builder;
  }

  private Kerberos kerberos() {
    if (keytab == null || krb5Conf == null) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING, "Kerberos needs both --keytab and --krb5-conf.");
    }
    Kerberos.Builder kerberos = Kerberos.builder().keytab(keytab).krb5Conf(krb5Conf);
    Optional.ofNullable(servicePrincipal).ifPresent(kerberos::servicePrincipal);
    Optional.ofNullable(principal).ifPresent(kerberos::principal);
    return kerberos.build();
  }
}
