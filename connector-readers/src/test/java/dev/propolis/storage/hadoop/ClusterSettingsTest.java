package dev.propolis.storage.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterSettingsTest {
  private static final String CONFIGURED =
      "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider";

  @TempDir Path folder;

  @Test
  void tenantCanNameNoClassScriptFileOrVariable() {
    Map<String, String> given =
        new HashMap<>(
            Map.of(
                "dfs.nameservices",
                "ns",
                "dfs.ha.namenodes.ns",
                "a",
                "dfs.namenode.rpc-address.ns.a",
                "${host}:8020",
                "host",
                "nn"));
    given.put("dfs.client.failover.proxy.provider.ns", "org.example.Payload");
    given.put("dfs.namenode.rpc-address.other", "${env.SECRET}.example.com:8020");
    Stream.of(
            "fs.hdfs.impl",
            "net.topology.script.file.name",
            "hadoop.rpc.socket.factory.class.default",
            "hadoop.security.saslproperties.resolver.class",
            "dfs.client.failover.resolver.impl.ns",
            "dfs.domain.socket.path",
            "hadoop.security.key.provider.path",
            "dfs.namenode.kerberos.principal.pattern",
            "fs.s3a.endpoint")
        .forEach(key -> given.put(key, "x"));

    assertThat(ClusterSettings.allowed(given))
        .isEqualTo(
            Map.of(
                "dfs.nameservices",
                "ns",
                "dfs.ha.namenodes.ns",
                "a",
                "dfs.namenode.rpc-address.ns.a",
                "nn:8020",
                "dfs.client.failover.proxy.provider.ns",
                CONFIGURED));
  }

  @Test
  void siteFilesIncludeOnlyTheirNeighbours() throws IOException {
    Path conf = Files.createDirectory(folder.resolve("conf"));
    Files.writeString(
        folder.resolve("outside.xml"),
        "<configuration><property name='outside' value='1'/></configuration>");
    Files.writeString(
        conf.resolve("more.xml"),
        "<configuration><property name='more' value='2'/></configuration>");
    Files.writeString(
        conf.resolve("core-site.xml"),
        """
        \uFEFF<?xml version="1.0"?>
        <?xml-stylesheet type="text/xsl" href="configuration.xsl"?>
        <configuration xmlns:xi="http://www.w3.org/2001/XInclude">
          <!-- generated -->
          <property><name> fs.defaultFS </name><value>
            hdfs://ns</value><final>true</final></property>
          <xi:include href="more.xml"/>
          <xi:include href="../outside.xml"/>
        </configuration>
        """);

    assertThat(SiteFiles.read(conf)).isEqualTo(Map.of("fs.defaultFS", "hdfs://ns", "more", "2"));
  }

  @Test
  void externalEntityIsRefused() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "hidden");
    Files.writeString(
        folder.resolve("hdfs-site.xml"),
        "<!DOCTYPE c [<!ENTITY e SYSTEM '"
            + secret.toUri()
            + "'>]><c><property><name>a</name><value>&e;</value></property></c>");

    assertThatThrownBy(() -> SiteFiles.read(folder))
        .hasMessageContaining("hdfs-site.xml, line 1")
        .hasMessageNotContaining("hidden");
  }

  @Test
  void directoryWithoutSiteFilesIsAnError() {
    assertThatThrownBy(() -> SiteFiles.read(folder)).hasMessageContaining("core-site.xml");
  }
}
