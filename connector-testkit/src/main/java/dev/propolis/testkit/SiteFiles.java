package dev.propolis.testkit;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Writes Hadoop's XML settings files, in a child JVM. */
final class SiteFiles {
  static final String KRB5_CONF = "java.security.krb5.conf";

  private SiteFiles() {}

  /**
   * Makes {@code key=value} pairs the defaults of every Configuration in this JVM, since servers
   * also make their own. The key {@code java.security.krb5.conf} becomes a system property.
   */
  static void install(List<String> settings) throws IOException {
    Map<String, String> defaults = parse(settings);
    String krb5Conf = defaults.remove(KRB5_CONF);
    if (krb5Conf != null) {
      System.setProperty(KRB5_CONF, krb5Conf);
    }
    write(defaults, Path.of(ChildMain.CLASS_FOLDER, "core-site.xml"));
    // HDFS lays its own defaults over the first file.
    write(defaults, Path.of(ChildMain.CLASS_FOLDER, "hdfs-site.xml"));
  }

  static void write(Map<String, String> settings, Path file) throws IOException {
    Configuration conf = new Configuration(false);
    settings.forEach(conf::set);
    try (OutputStream output = Files.newOutputStream(file)) {
      conf.writeXml(output);
    }
  }

  /** Reads {@code key=value} pairs. */
  static Map<String, String> parse(List<String> pairs) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String setting : pairs) {
      String[] pair = setting.split("=", 2);
      settings.put(pair[0], pair[1]);
    }
    return settings;
  }
}
