package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A real HDFS with one DataNode, in a child JVM that listens on 127.0.0.1. The child does all the
 * file work, so this JVM gets no Hadoop or Kerberos state. Threads may share it.
 *
 * <p>A location is a path from the root, with or without {@link #uri()} before it.
 */
public final class TestHdfs implements TestStorage, AutoCloseable {
  private final ChildJvm jvm;
  private final String uri;

  private TestHdfs(ChildJvm jvm) {
    this.jvm = jvm;
    this.uri = jvm.ask("locate");
  }

  /** Begins a cluster. By default it has one NameNode and no Kerberos. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns {@code hdfs://localhost:PORT}, or {@code hdfs://NAMESERVICE}. */
  public String uri() {
    return uri;
  }

  /** Returns a folder with the {@code core-site.xml} and {@code hdfs-site.xml} for clients. */
  public Path confDirectory() {
    return jvm.directory().resolve(HdfsClientFiles.FOLDER);
  }

  @Override
  public void upload(Path localFile, String location) {
    jvm.ask("upload", pathOf(location), localFile.toAbsolutePath().toString());
  }

  @Override
  public void delete(String location) {
    jvm.ask("delete", pathOf(location));
  }

  /** Lets every user write to an existing folder, and to those in it. */
  public void allowWriting(String location) {
    jvm.ask("open", pathOf(location));
  }

  /** Leaves an existing file or folder readable by the superuser, {@code hdfs}, alone. */
  public void deny(String location) {
    jvm.ask("deny", pathOf(location));
  }

  /**
   * Makes a new or empty folder an encryption zone. Uploads to it are encrypted, with a key that no
   * client can get.
   */
  public void createEncryptionZone(String location) {
    jvm.ask("encrypt", pathOf(location));
  }

  /**
   * Swaps the active and the standby NameNode.
   *
   * @throws IllegalStateException if the cluster has no nameservice
   */
  public void failover() {
    jvm.ask("failover");
  }

  private String pathOf(String location) {
    String path =
        location.startsWith(uri + "/")
            ? location.substring(uri.length())
            : location.replaceFirst("^hdfs:(//)?(?=/(?!/))", "");
    if (!path.startsWith("/")) {
      throw new IllegalArgumentException(location + " is not a path in " + uri);
    }
    return path;
  }

  /** Stops the cluster and removes its files. A second call does nothing. */
  @Override
  public void close() {
    jvm.close();
  }

  /** Describes a cluster. */
  public static final class Builder {
    private @Nullable Kerberos kerberos;
    private String nameservice = "";

    private Builder() {}

    /** Requires a ticket from {@code kdc}, and this protection for both calls and data. */
    public Builder kerberos(TestKdc kdc, Protection protection) {
      kerberos = new Kerberos(kdc, protection);
      return this;
    }

    /** Runs an active and a standby NameNode under this logical name. */
    public Builder nameservice(String name) {
      nameservice = name;
      return this;
    }

    /**
     * Starts the cluster. The first start on a machine downloads its jars.
     *
     * @throws IllegalStateException if the jars cannot be fetched or the cluster does not start
     */
    public TestHdfs start() {
      List<String> arguments = new ArrayList<>(List.of(nameservice));
      if (kerberos != null) {
        arguments.addAll(settingsFor(kerberos));
      }
      List<Class<?>> classes = List.of(HdfsMain.class, HdfsClientFiles.class, SiteFiles.class);
      return new TestHdfs(ChildJvm.start(classes, ServerJars.hdfs(), arguments).awaitReady());
    }

    private static List<String> settingsFor(Kerberos kerberos) {
      String keytab = kerberos.keytab("hdfs");
      return kerberos.settings(
          "hadoop.rpc.protection=" + kerberos.protectionSetting(),
          "dfs.data.transfer.protection=" + kerberos.protectionSetting(),
          "dfs.namenode.kerberos.principal=" + kerberos.principalPattern("hdfs"),
          "dfs.namenode.keytab.file=" + keytab,
          "dfs.datanode.kerberos.principal=" + kerberos.principalPattern("hdfs"),
          "dfs.datanode.keytab.file=" + keytab,
          "dfs.web.authentication.kerberos.principal=" + kerberos.principal("HTTP"),
          "dfs.web.authentication.kerberos.keytab=" + kerberos.keytab("HTTP"),
          "dfs.block.access.token.enable=true",
          // A secure DataNode otherwise insists on privileged ports or TLS.
          "ignore.secure.ports.for.testing=true",
          // The KDC's tickets may last only seconds.
          "hadoop.kerberos.min.seconds.before.relogin=0");
    }
  }
}
