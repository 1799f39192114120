package dev.propolis.testkit;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Writes Hadoop's XML settings files, in a child JVM. */
final class SiteFiles {
  private SiteFiles() {}

  /**
   * Makes {@code key=value} pairs the defaults of every Configuration in this JVM, since servers
   * also make their own. The key {@code java.security.krb5.conf} becomes a system property.
   */
  static void install(List<String> settings) throws IOException {
    Configuration conf = new Configuration(false);
    for (String setting : settings) {
      String[] pair = setting.split("=", 2);
      if (pair[0].equals("java.security.krb5.conf")) {
        System.setProperty(pair[0], pair[1]);
      } else {
        conf.set(pair[0], pair[1]);
      }
    }
    write(conf, Path.of(ChildMain.CLASS_FOLDER, "core-site.xml"));
    // HDFS lays its own defaults over the first file.
    write(conf, Path.of(ChildMain.CLASS_FOLDER, "hdfs-site.xml"));
  }

  static void write(Map<String, String> settings, Path file) throws IOException {
    Configuration conf = new Configuration(false);
    settings.forEach(conf::set);
    write(conf, file);
  }

  private static void write(Configuration conf, Path file) throws IOException {
    try (OutputStream output = Files.newOutputStream(file)) {
      conf.writeXml(output);
    }
  }
}
