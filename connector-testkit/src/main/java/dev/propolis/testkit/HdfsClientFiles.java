package dev.propolis.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Writes the settings that a cluster hands to its clients. It runs in the child JVM. */
final class HdfsClientFiles {
  static final String FOLDER = "conf";

  private HdfsClientFiles() {}

  /** Returns the cluster's URI. An empty {@code nameservice} means a single NameNode. */
  static String write(Configuration server, String nameservice, List<String> nameNodes)
      throws IOException {
    String uri = "hdfs://" + (nameservice.isEmpty() ? nameNodes.get(0) : nameservice);
    Map<String, String> core =
        copy(server, "hadoop.security.authentication", "hadoop.rpc.protection");
    core.put("fs.defaultFS", uri);

    Map<String, String> hdfs =
        copy(
            server,
            "dfs.replication",
            "dfs.data.transfer.protection",
            "dfs.namenode.kerberos.principal",
            "dfs.datanode.kerberos.principal");
    if (!nameservice.isEmpty()) {
      hdfs.put("dfs.nameservices", nameservice);
      hdfs.put("dfs.ha.namenodes." + nameservice, "nn1,nn2");
      hdfs.put("dfs.namenode.rpc-address." + nameservice + ".nn1", nameNodes.get(0));
      hdfs.put("dfs.namenode.rpc-address." + nameservice + ".nn2", nameNodes.get(1));
      hdfs.put(
          "dfs.client.failover.proxy.provider." + nameservice,
          "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    }

    Path folder = Files.createDirectory(Path.of(FOLDER));
    SiteFiles.write(core, folder.resolve("core-site.xml"));
    SiteFiles.write(hdfs, folder.resolve("hdfs-site.xml"));
    return uri;
  }

  private static Map<String, String> copy(Configuration server, String... keys) {
    Map<String, String> settings = new HashMap<>();
    for (String key : keys) {
      String value = server.get(key, "");
      if (!value.isEmpty()) {
        settings.put(key, value);
      }
    }
    return settings;
  }
}
