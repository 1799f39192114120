package dev.propolis.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.testkit.Java17;
import dev.propolis.testkit.MavenClasspath;
import dev.propolis.testkit.Protection;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHdfs;
import dev.propolis.testkit.TestKdc;
import dev.propolis.testkit.TestMetastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bundle, given to spark-submit beside all that a distribution of Spark holds. */
@Tag("full")
class SparkSubmitIT {
  private static final String BUNDLE = System.getProperty("bundle");
  private static final String SOURCE = "src/test/java/org/example/QualityJob.java";
  private static final String CHECKS =
      """
      - {rule: unique, container: "*", fields: id}
      - {rule: matchesPattern, container: "*", fields: city, properties: {pattern: '^Z'}}
      - {rule: existsIn, container: pq, fields: id, properties: {ref_container_name: orc, field_name: id}}
      - {rule: dataDiff, container: pq, properties: {ref_container_name: orc}}
      """;

  private static TestKdc kdc;
  private static TestMetastore metastore;
  private static TestHdfs hdfs;
  private static Path keytab;

  @BeforeAll
  static void start() {
    kdc = TestKdc.start("SUBMIT.TEST");
    metastore = TestMetastore.builder().kerberos(kdc, Protection.PRIVACY).start();
    hdfs = TestHdfs.builder().kerberos(kdc, Protection.PRIVACY).start();
    keytab = kdc.addPrincipal("alice");
    TestDatabase db = metastore.createDatabase("sales", hdfs, hdfs.uri() + "/sales.db");
    create(db, "pq", TableFormat.PARQUET, 40);
    create(db, "orc", TableFormat.ORC, 10);
  }

  private static void create(TestDatabase db, String name, TableFormat format, int days) {
    db.table(name, "id int, city string, total decimal(9,2), seen timestamp")
        .partitionedBy("day int")
        .storedAs(format)
        .rows(
            IntStream.range(0, 3 * days)
                .mapToObj(i ->
                    new Object[] {
                      i % 100, i % 7 == 0 ? "Bern" : "Zürich", i, "2026-03-01 10:00:00.5", i / 3
                    })
                .toList())
        .create();
  }

  @AfterAll
  static void stop() {
    hdfs.close();
    metastore.close();
    kdc.close();
  }

  @ParameterizedTest
  @CsvSource({"3.5.10, 2.12", "4.0.5, 2.13", "4.3.0, 2.13"})
  void oneJarWorksOnEachSpark(String version, String scala, @TempDir Path home) throws Exception {
    Path jars = Files.createDirectory(home.resolve("jars"));
    for (Path jar :
        new MavenClasspath()
            .add("org.apache.spark:spark-hive_" + scala + ":" + version)
            .resolve()) {
      Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
    }
    Files.writeString(home.resolve("checks.yaml"), CHECKS);
    tool(
        "javac",
        "--release",
        "17",
        "-proc:none",
        "-d",
        home + "/classes",
        "-cp",
        System.getProperty("java.class.path"),
        SOURCE);
    tool("jar", "-cf", home + "/job.jar", "-C", home + "/classes", ".");
    Path java =
        version.startsWith("4.3")
            ? Path.of(System.getProperty("java.home"), "bin/java")
            : Java17.program();

    List<String> results = submit(java, home, scala);

    assertThat(results).hasSize(5);
    assertThat(results.get(0))
        .isEqualTo(results.get(1))
        .contains("\"rowCount\":120", "\"rowCount\":30", "Zürich");
    assertThat(results.subList(2, 5)).containsOnly(results.get(3));
    assertThat(results.get(2))
        .contains("\"failedCount\":40", "90 rows removed")
        .doesNotContain("\"status\":\"error\"");
  }

  @Test
  void theManualsExampleIsThatJob() throws IOException {
    String example = Files.readString(Path.of("../docs/spark.md")).split("```(java)?", 3)[1];

    assertThat(Files.readString(Path.of(SOURCE))).containsIgnoringWhitespaces(example);
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  /** As the script does it: Spark's launcher prints the command that starts the driver. */
  private static List<String> submit(Path java, Path home, String scala) throws Exception {
    List<String> launcher = new ArrayList<>(List.of(java.toString(), "-cp", home + "/jars/*"));
    launcher.addAll(
        List.of(
            """
            org.apache.spark.launcher.Main org.apache.spark.deploy.SparkSubmit
            --master local-cluster[2,1,1024]
            --conf spark.driver.host=127.0.0.1 --conf spark.ui.enabled=false --conf spark.master.rest.enabled=false
            --class org.example.QualityJob --jars\
            """
                .split("\\s+")));
    Stream.of(
            BUNDLE,
            "job.jar",
            metastore.uri(),
            metastore.servicePrincipal(),
            keytab,
            kdc.krb5Conf(),
            hdfs.confDirectory())
        .forEach(argument -> launcher.add(argument.toString()));
    List<String> words = List.of(run(launcher, java, home, scala).split("\0\n?"));
    return run(words.subList(1, words.size()), java, home, scala)
        .lines()
        .filter(line -> line.startsWith("{\"tables"))
        .toList();
  }

  private static String run(List<String> command, Path java, Path home, String scala)
      throws Exception {
    Path out = home.resolve("out");
    Path err = home.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                java.getParent().getParent().toString(),
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                scala,
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1",
                "LC_ALL",
                "C.UTF-8"));
    Process process = builder.start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES) && process.exitValue() == 0)
          .as(Files.readString(err))
          .isTrue();
      return Files.readString(out);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
