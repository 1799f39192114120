package dev.propolis.packaging;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example projects, each with the class path that Maven gave it. */
class ExamplesIT {
  private static final Path EXAMPLES = Path.of("../examples").toAbsolutePath();

  @TempDir Path folder;

  private static List<Path> libraries(String example) throws IOException {
    return Stream.of(
            Files.readString(EXAMPLES.resolve(example + "/target/classpath"))
                .split(File.pathSeparator))
        .map(Path::of)
        .toList();
  }

  private String run(String example, String main) throws Exception {
    String classpath =
        Stream.concat(
                Stream.of(EXAMPLES.resolve(example + "/target/" + example + ".jar")),
                libraries(example).stream())
            .map(Path::toString)
            .collect(joining(File.pathSeparator));
    return Program.start(
            folder,
            Map.of(),
            List.of(Program.JAVA, Program.QUICK, "-cp", classpath, main),
            Servers.settings())
        .expectExit(0);
  }

  @Test
  void oneDependencyIsEnough() throws Exception {
    assertThat(run("plain", "org.example.plain.SalesQuality"))
        .contains("Found orders", "Total 15.00", "order_id must be unique");
  }

  @Test
  void theReadmeShowsThatProgram() throws IOException {
    String shown = Files.readString(Path.of("../README.md")).split("```java|}\n```", 3)[1];

    assertThat(
            Files.readString(
                EXAMPLES.resolve("plain/src/main/java/org/example/plain/SalesQuality.java")))
        .containsIgnoringWhitespaces(shown);
  }

  @Test
  void theManualGivesTheSizeOfItsClassPath() throws IOException {
    List<Path> jars = libraries("plain");
    long megabytes =
        Math.round((double) jars.stream().mapToLong(jar -> jar.toFile().length()).sum() / 1e6);
    Matcher stated =
        Pattern.compile("(\\d+) jars of (\\d+) MB")
            .matcher(Files.readString(Path.of("../docs/embedding.md")));

    assertThat(stated.find()).isTrue();
    assertThat(jars).hasSize(Integer.parseInt(stated.group(1)));
    assertThat(megabytes).isCloseTo(Long.parseLong(stated.group(2)), within(1L));
  }

  @Test
  void eachJarIsANamedModuleWithItsLicence() throws IOException {
    Path[] ours =
        libraries("plain").stream()
            .filter(jar -> jar.getFileName().toString().startsWith("connector-"))
            .toArray(Path[]::new);

    assertThat(ModuleFinder.of(ours).findAll())
        .allSatisfy(module -> {
          try (var files = module.open()) {
            assertThat(files.list()).contains("META-INF/LICENSE", "META-INF/NOTICE");
          }
        })
        .extracting(module -> module.descriptor().name())
        .containsExactlyInAnyOrder("dev.propolis", "dev.propolis.readers", "dev.propolis.kerberos");
  }

  @Test
  void hostKeepsItsOwnHadoopAndThrift() throws Exception {
    String own = "Hadoop 3.4.3 as host on file:///, secure: false, \"Thrift\"";

    assertThat(run("own-hadoop", "org.example.hadoop.Host").lines())
        .containsSubsequence(own, "Total 15.00", own);
  }

  @Test
  void springBootServesAllThreeFromItsOneJar() throws Exception {
    List<String> command =
        List.of(
            Program.JAVA,
            Program.QUICK,
            "-jar",
            EXAMPLES + "/spring-boot/target/spring-boot.jar",
            "--server.port=0");
    List<String> settings =
        Servers.settings("--hive.uri", "--hive.principal", "--hive.keytab", "--hive.krb5-conf");
    try (Program service = Program.start(folder, Map.of(), command, settings);
        HttpClient http = HttpClient.newHttpClient()) {
      String sales = "http://127.0.0.1:" + portOf(service) + "/sales";

      assertThat(send(http, HttpRequest.newBuilder(URI.create(sales + "/tables"))))
          .contains("\"name\":\"orders\"");
      assertThat(send(http, HttpRequest.newBuilder(URI.create(sales + "/tables/orders/profile"))))
          .contains("\"sum\":\"15.00\"");
      assertThat(
              send(
                  http,
                  HttpRequest.newBuilder(URI.create(sales + "/scans"))
                      .header("Content-Type", "application/yaml")
                      .POST(HttpRequest.BodyPublishers.ofString(Servers.CHECKS))))
          .contains("\"failedCount\":2");
    }
  }

  private static String portOf(Program service) throws Exception {
    Pattern started = Pattern.compile("started on port (\\d+)");
    for (int tries = 0; tries < 1_200 && service.process().isAlive(); tries++) {
      Matcher found = started.matcher(service.printed());
      if (found.find()) {
        return found.group(1);
      }
      Thread.sleep(100);
    }
    throw new AssertionError("The service did not start:\n" + service.printed());
  }

  private static String send(HttpClient http, HttpRequest.Builder request) throws Exception {
    return http.send(
            request.timeout(Duration.ofMinutes(2)).build(), HttpResponse.BodyHandlers.ofString())
        .body();
  }
}
