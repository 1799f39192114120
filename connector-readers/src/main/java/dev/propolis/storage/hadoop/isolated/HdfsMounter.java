package dev.propolis.storage.hadoop.isolated;

import static java.util.stream.Collectors.joining;

import dev.propolis.storage.FileEntry;
import dev.propolis.storage.InputFile;
import dev.propolis.storage.Location;
import dev.propolis.storage.Storage;
import dev.propolis.storage.StorageException;
import dev.propolis.storage.StorageException.Kind;
import dev.propolis.storage.hadoop.ClusterSettings;
import dev.propolis.storage.hadoop.HadoopOptions;
import dev.propolis.storage.hadoop.Mounter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.security.sasl.SaslException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Opens an HDFS cluster with a connection's settings and identity. */
public final class HdfsMounter implements Mounter {
  static final String PRINCIPAL_KEY = "dfs.namenode.kerberos.principal";

  private static final String ANY_PROTECTION = "privacy,integrity,authentication";

  @Override
  public Mounted mount(Location location, HadoopOptions options) throws IOException {
    UserGroupInformation user = Users.create(options);
    Hdfs hdfs = new Hdfs(location, user, options);
    List<String> listed = ClusterSettings.namenodes(options.cluster(), location.authority());
    // A nameservice of one NameNode has an address, but no failover.
    String address =
        options
            .cluster()
            .getOrDefault("dfs.namenode.rpc-address." + location.authority(), location.authority());
    return hdfs.guard(() -> {
      URI uri = URI.create("hdfs://" + (listed.isEmpty() ? address : location.authority()));
      if (uri.getHost() == null) {
        throw new UnknownHostException(address);
      }
      Users.initializeAs(
          user, hdfs.files, uri, settings(options, listed.isEmpty() ? List.of(address) : listed));
      SaslClients.register(user, options);
      return hdfs;
    });
  }

  private static Configuration settings(HadoopOptions options, List<String> namenodes) {
    Configuration settings = new Configuration(false);
    settings.set("hadoop.rpc.protection", ANY_PROTECTION);
    settings.set("dfs.data.transfer.protection", ANY_PROTECTION);
    options.cluster().forEach(settings::set);
    settings.set(
        PRINCIPAL_KEY + ".pattern",
        acceptedPrincipals(options.cluster().getOrDefault(PRINCIPAL_KEY, "*/_HOST"), namenodes));

    // The cache is one for all connections, whatever protection each of them asked for.
    settings.setInt("dfs.client.socketcache.capacity", 0);

    // Hadoop's defaults wait for a reply for ever, and retry for a quarter of an hour.
    int millis = (int) Math.min(options.timeout().toMillis(), Integer.MAX_VALUE);
    settings.setInt("ipc.client.rpc-timeout.ms", millis);
    settings.setInt("dfs.client.socket-timeout", millis);
    settings.setLong("ipc.client.connect.timeout", options.connectTimeout().toMillis());
    settings.setInt("ipc.client.connect.max.retries", 1);
    settings.setInt("ipc.client.connect.retry.interval", 250);
    settings.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
    settings.setInt("dfs.client.failover.max.attempts", 4 * namenodes.size());
    settings.setInt("dfs.client.failover.sleep.base.millis", 100);
    settings.setInt("dfs.client.failover.sleep.max.millis", Math.min(millis / 8, 5_000));
    settings.setInt("dfs.client.retry.max.attempts", 2);
    settings.setInt("dfs.client.retry.window.base", 200);
    return settings;
  }

  /**
   * A NameNode says which principal it is. It is believed only about its own host, or it could get
   * a ticket for any other service.
   */
  private static String acceptedPrincipals(String configured, List<String> namenodes) {
    String principal = configured.replaceFirst("@.*", "");
    return namenodes.stream()
        .map(address -> address.replaceFirst(":\\d+$", ""))
        .flatMap(host -> Stream.of(host, canonicalName(host)))
        .map(host -> principal.replace("_HOST", host.toLowerCase(Locale.ROOT)))
        .distinct()
        .collect(joining(",", "{", "}"));
  }

  private static String canonicalName(String host) {
    try {
      return Users.SECURE ? InetAddress.getByName(host).getCanonicalHostName() : host;
    } catch (UnknownHostException e) {
      // Hadoop reports this if it comes to need that NameNode.
      return host;
    }
  }

  private static final class Hdfs extends HadoopFiles {
    private static final String ENCRYPTED = "encrypted";

    private final UserGroupInformation user;
    private final HadoopOptions options;

    Hdfs(Location root, UserGroupInformation user, HadoopOptions options) {
      super(root, new DistributedFileSystem());
      this.user = user;
      this.options = options;
    }

    @Override
    public HadoopOptions.Loan lend() throws IOException {
      return guard(() -> new HdfsLoan((DistributedFileSystem) files, user.getUserName(), options));
    }

    @Override
    String version(FileStatus status) {
      return status.isEncrypted()
          ? ENCRYPTED
          : Long.toString(((HdfsFileStatus) status).getFileId());
    }

    @Override
    public InputFile open(FileEntry entry) throws IOException {
      // Hadoop would ask the key server with the JVM's Kerberos identity, not the connection's.
      if (entry.version().equals(ENCRYPTED)) {
        throw new StorageException(
            Kind.ENCRYPTED,
            "it is in an HDFS encryption zone, and Hadoop's key server is not supported. Copy the table out of the zone, or query it through HiveServer2",
            null);
      }
      FSDataInputStream stream = guard(() -> files.open(path(entry.location())));
      return InputFile.of(
          entry.length(),
          (position, into, offset, length) ->
              guard(() -> {
                stream.readFully(position, into, offset, length);
                return length;
              }),
          stream);
    }

    @Override
    public void publish(InputStream content, String location) throws IOException {
      String draft = Storage.draftOf(location);
      try {
        guard(() -> {
          try (FSDataOutputStream file = files.create(path(draft), false)) {
            content.transferTo(file);
            file.hsync();
          }
          if (!files.rename(path(draft), path(location))) {
            throw new IOException("HDFS refused to give the file its name");
          }
          return location;
        });
      } catch (IOException e) {
        try {
          remove(draft);
        } catch (IOException again) {
          e.addSuppressed(again);
        }
        throw e;
      }
    }

    @Override
    @Nullable StorageException explain(Throwable cause) {
      String message = firstLine(cause);
      if (message.contains("SIMPLE authentication is not enabled")) {
        return new StorageException(
            Kind.AUTHENTICATION,
            "this HDFS requires Kerberos. Give the connection a keytab and a krb5.conf, and do not set hadoop.security.authentication to simple",
            cause);
      }
      if (message.contains("fall back to SIMPLE auth")) {
        return new StorageException(
            Kind.AUTHENTICATION,
            "the connection uses Kerberos, but this HDFS does not. If that is right, put hadoop.security.authentication=simple in the connection's Hadoop settings",
            cause);
      }
      if (cause instanceof RemoteException remote
          && remote.getClassName().endsWith("InvalidToken")) {
        return new StorageException(
            Kind.AUTHENTICATION,
            "the NameNode no longer accepts the delegation token. Run again, on fewer partitions if the run outlasted dfs.namenode.delegation.token.max-lifetime",
            null);
      }
      if (message.startsWith("Server has invalid Kerberos principal")) {
        return new StorageException(
            Kind.AUTHENTICATION,
            message + ". If it is the NameNode's, set " + PRINCIPAL_KEY + " to it",
            cause);
      }
      if ((cause instanceof SaslException
              && !(cause.getCause() instanceof IllegalArgumentException))
          || message.startsWith("GSS initiate failed")) {
        return new StorageException(
            Kind.AUTHENTICATION,
            "Kerberos authentication to the NameNode failed: " + message,
            cause);
      }
      if (message.startsWith("Permission denied")) {
        return new StorageException(
            Kind.DENIED,
            message
                + (message.contains("access=WRITE")
                    ? ". Give that user write access"
                    : ". Give that user read and execute access"),
            cause);
      }
      if (cause instanceof UnknownHostException) {
        String name = root.authority();
        return new StorageException(
            Kind.UNKNOWN_FILE_SYSTEM,
            name
                + " is neither a known host nor a nameservice whose NameNodes are known. For a nameservice, give the connection the cluster's hdfs-site.xml, with dfs.nameservices, dfs.ha.namenodes."
                + name
                + " and dfs.namenode.rpc-address."
                + name
                + ".*",
            cause);
      }
      if (cause instanceof ConnectException || cause instanceof SocketTimeoutException) {
        return new StorageException(
            Kind.UNREACHABLE,
            "no NameNode of "
                + root.fileSystem()
                + " answers. Check the address, any firewall, and that it is running",
            cause);
      }
      if (cause instanceof BlockMissingException) {
        return new StorageException(
            Kind.UNREACHABLE,
            "no DataNode serves one of its blocks. Check that the DataNodes can be reached from here, dfs.client.use.datanode.hostname and dfs.data.transfer.protection",
            cause);
      }
      return cause instanceof EOFException && message.contains("before reading fully")
          ? StorageException.changed(cause)
          : null;
    }

    @Override
    public void close() throws IOException {
      SaslClients.forget(user);
      super.close();
    }
  }
}
