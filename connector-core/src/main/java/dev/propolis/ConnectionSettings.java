package dev.propolis;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.format.ColumnMatching;
import dev.propolis.internal.catalog.Classifier;
import dev.propolis.internal.catalog.LocationPolicy;
import dev.propolis.internal.catalog.Metastore;
import dev.propolis.internal.exec.Allowance;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.hs2.HiveServer;
import dev.propolis.internal.hs2.ServerUrl;
import dev.propolis.internal.privacy.Privacy;
import dev.propolis.internal.source.ReadSettings;
import dev.propolis.internal.source.Stores;
import dev.propolis.internal.source.Warehouse;
import dev.propolis.internal.thrift.ThriftCatalog;
import dev.propolis.kerberos.Identity;
import dev.propolis.kerberos.Kerberos;
import dev.propolis.spi.StorageHandler;
import dev.propolis.storage.LocalStorage;
import dev.propolis.storage.Location;
import dev.propolis.storage.Storage;
import dev.propolis.storage.hadoop.ClusterSettings;
import dev.propolis.storage.hadoop.HadoopOptions;
import dev.propolis.storage.hadoop.HadoopStorage;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/** What a builder has been told, and how a connection is put together from it. */
final class ConnectionSettings {
  /** Absent if HiveServer2 is to read every table. */
  @Nullable String metastoreUris = "";

  @Nullable String serverUrl;
  @Nullable String name;
  Map<String, String> serverLogin = Map.of();
  @Nullable Kerberos kerberos;
  final Map<String, String> hadoop = new HashMap<>();
  final List<Path> s3Files = new ArrayList<>();
  final Map<String, String> s3 = new HashMap<>();
  final List<Location> allowedLocations = new ArrayList<>();
  @Nullable Location warehouseDirectory;
  boolean allowLocalFiles;
  boolean skipsByStatistics = true;
  ZoneId serverZone = ZoneOffset.UTC;
  int threads = Runtime.getRuntime().availableProcessors();
  long memoryBytes = Runtime.getRuntime().maxMemory() / 4;
  Path spillDirectory = Path.of(System.getProperty("java.io.tmpdir"));
  @Nullable Long spillBytes;
  ZoneId zone = ZoneOffset.UTC;
  final List<String> masked = new ArrayList<>();
  final List<StorageHandler> storageHandlers = new ArrayList<>();
  boolean withholdsValues;
  boolean masksAutomatically = true;
  @Nullable SecretKey fingerprintKey;
  Duration timeout = Duration.ofMinutes(2);
  @Nullable OrcColumnMatching orcColumnMatching;
  UnaryOperator<Metastore> catalogWrapper = UnaryOperator.identity();
  UnaryOperator<Storage> storageWrapper = UnaryOperator.identity();

  HiveConnection open() {
    Login login = validatedLogin(Identity::open);
    try {
      HiveConnection connection = connect(login);
      try {
        logInToServer(connection.routes());
        connection.privacy().requireKnownTables(connection.routes().catalog());
        return connection;
      } catch (RuntimeException e) {
        connection.close();
        throw e;
      }
    } catch (RuntimeException e) {
      if (login != null) {
        login.close();
      }
      throw e;
    }
  }

  /** A server that is down costs only the tables that need it, but wrong settings show at once. */
  private static void logInToServer(Routes routes) {
    try {
      Optional.ofNullable(routes.server()).ifPresent(HiveServer::logIn);
    } catch (PropolisException e) {
      if (e.code() != ErrorCode.HIVESERVER2_UNREACHABLE || routes.warehouse() == null) {
        throw e;
      }
    }
  }

  private Optional<ServerUrl> server() {
    return Optional.ofNullable(serverUrl).map(url -> new ServerUrl(url, serverLogin));
  }

  /** Checks the settings, and then makes the identity, if there is to be one. */
  @Nullable Login validatedLogin(BiFunction<Kerberos, Duration, Identity> open) {
    uris().ifPresent(ThriftCatalog::validate);
    if (server().flatMap(ServerUrl::principal).isPresent() && kerberos == null) {
      throw invalid(
          "The HiveServer2 URL has a principal, so the connection needs Kerberos: a keytab and a krb5.conf");
    }
    for (String key : List.of("hadoop.rpc.protection", "dfs.data.transfer.protection")) {
      if (!cluster(key)
          .orElse("privacy")
          .matches("(?i)(\\s*(authentication|integrity|privacy)\\s*(,|$))+")) {
        throw invalid(key + " must be authentication, integrity or privacy, or a list of them");
      }
    }
    Kerberos given = kerberos;
    if (given == null) {
      return null;
    }
    String principal =
        given
            .servicePrincipal()
            .or(() -> cluster("hive.metastore.kerberos.principal", "metastore.kerberos.principal"))
            .or(() -> server().flatMap(ServerUrl::principal))
            .orElseThrow(() ->
                invalid(
                    "Kerberos needs the metastore's service principal, such as hive/_HOST@REALM. Give it with servicePrincipal (--service-principal), or in hive-site.xml"));
    return new Login(() -> open.apply(given, timeout), principal);
  }

  HiveConnection connect(@Nullable Login login) {
    HiveServer server = server().map(url -> new HiveServer(url, timeout, login)).orElse(null);
    Workers workers =
        new Workers(new Allowance(threads, memoryBytes, spillDirectory, spillBytes, false));
    Warehouse warehouse = uris().map(uris -> warehouse(uris, login, workers)).orElse(null);
    return new HiveConnection(
        new Routes(warehouse, server),
        workers,
        login,
        zone,
        new Privacy(List.copyOf(masked), withholdsValues, masksAutomatically, fingerprintKey),
        name != null
            ? name
            : (login == null ? "" : login.principal() + " at ")
                + uris().orElseGet(() -> server().orElseThrow().describe()),
        List.copyOf(storageHandlers));
  }

  private Warehouse warehouse(String uris, @Nullable Login login, Workers workers) {
    HadoopStorage remote =
        new HadoopStorage(
            new HadoopOptions(
                ClusterSettings.allowed(hadoop),
                deploymentFiles(),
                Map.copyOf(s3),
                timeout,
                login,
                null));
    List<Location> localPlaces = allowedLocations.stream().filter(Location::isLocal).toList();
    Location defaultFileSystem =
        cluster("fs.defaultFS").flatMap(Location::parse).orElse(warehouseDirectory);
    Classifier classifier =
        new Classifier(
            new LocationPolicy(allowLocalFiles, List.copyOf(allowedLocations), defaultFileSystem));
    Metastore catalog =
        catalogWrapper.apply(
            ThriftCatalog.open(uris, timeout, login == null ? null : login::forMetastore));
    return new Warehouse(
        catalog,
        classifier,
        storageWrapper.apply(new Stores(new LocalStorage(localPlaces), remote)),
        new Warehouse.Lender(remote, localPlaces),
        new ReadSettings(orcMatching(catalog), serverZone, skipsByStatistics),
        workers.waiting(),
        workers.fetching());
  }

  private Optional<String> uris() {
    if (metastoreUris == null || !metastoreUris.isBlank()) {
      return Optional.ofNullable(metastoreUris);
    }
    Optional<String> fromSite = cluster("hive.metastore.uris", "metastore.thrift.uris");
    if (fromSite.isEmpty() && serverUrl == null) {
      throw invalid(
          "The metastore's address is missing. Give it as thrift://HOST:PORT (--metastore), or as hive.metastore.uris in hive-site.xml");
    }
    return fromSite;
  }

  private Optional<String> cluster(String... keys) {
    return Stream.of(keys)
        .map(ClusterSettings.allowed(hadoop)::get)
        .filter(value -> value != null && !value.isEmpty())
        .findFirst();
  }

  /** The deployment's core-site.xml, where Hadoop's own programs would look, then the host's. */
  private List<URL> deploymentFiles() {
    List<URL> files = new ArrayList<>();
    Optional.ofNullable(ConnectionSettings.class.getResource("/core-site.xml"))
        .ifPresent(files::add);
    Stream<Path> fromEnvironment =
        Stream.ofNullable(System.getenv("HADOOP_CONF_DIR"))
            .map(directory -> Path.of(directory, "core-site.xml"));
    for (Path file :
        Stream.concat(fromEnvironment, s3Files.stream()).filter(Files::isRegularFile).toList()) {
      try {
        files.add(file.toUri().toURL());
      } catch (MalformedURLException e) {
        throw new UncheckedIOException(e);
      }
    }
    return files;
  }

  private ColumnMatching orcMatching(Metastore catalog) {
    if (orcColumnMatching == null) {
      return catalog.isHive4OrLater()
          ? ColumnMatching.BY_POSITION_OR_WARN
          : ColumnMatching.WHERE_BOTH_AGREE;
    }
    return orcColumnMatching == OrcColumnMatching.POSITION
        ? ColumnMatching.BY_POSITION
        : ColumnMatching.BY_EXACT_NAME;
  }

  static PropolisException invalid(String message) {
    return new PropolisException(ErrorCode.INVALID_SETTING, message + ".");
  }
}
