package dev.propolis.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Two executor processes on loopback, which all tests share. */
final class LocalCluster implements BeforeAllCallback {
  private static final Path HOME = Path.of(System.getenv("SPARK_HOME"));
  static final SparkSession SPARK = start();
  static final SparkRunner RUNNER = SparkRunner.of(SPARK);

  /** If the JVM's exit ended them, Spark would keep starting others. */
  @Override
  public void beforeAll(ExtensionContext context) {
    context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .computeIfAbsent(LocalCluster.class, key -> SPARK);
  }

  private static SparkSession start() {
    try {
      Files.createDirectories(HOME.resolve("jars"));
      Files.createDirectories(HOME.resolve("events"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return SparkSession.builder()
        .master("local-cluster[2,1,768]")
        .config("spark.executor.memory", "768m")
        .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
        .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        .config("spark.executorEnv.AWS_EC2_METADATA_DISABLED", "true")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.master.rest.enabled", false)
        .config("spark.eventLog.enabled", true)
        .config("spark.eventLog.compress", false)
        .config("spark.eventLog.rolling.enabled", false)
        .config("spark.eventLog.dir", HOME.resolve("events").toUri().toString())
        // Many clusters set it, and it cannot take every class.
        .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        .getOrCreate();
  }

  /** The event log so far, from which Spark's UI is drawn, and the executors' own logs. */
  static String logs() throws Exception {
    SPARK.sparkContext().listenerBus().waitUntilEmpty();
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(HOME)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (file.toString().contains(SPARK.sparkContext().applicationId())) {
          all.append(Files.readString(file, ISO_8859_1));
        }
      }
    }
    return all.toString();
  }
}
