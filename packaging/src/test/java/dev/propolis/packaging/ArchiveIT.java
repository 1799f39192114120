package dev.propolis.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.propolis.testkit.Java17;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked under an awkward name and called through a link. */
class ArchiveIT {
  private static final String VERSION = System.getProperty("version");

  @TempDir static Path folder;
  private static Path home;
  private static Path link;

  @BeforeAll
  static void unpack() throws Exception {
    Path tools = Files.createDirectory(folder.resolve("my tools"));
    String archive = Path.of("target/propolis-" + VERSION + ".tar.gz").toAbsolutePath().toString();
    Program.start(tools, Map.of(), List.of("tar", "-xzf", archive), List.of()).expectExit(0);
    home = tools.resolve("propolis-" + VERSION);
    link = Files.createSymbolicLink(folder.resolve("propolis"), home.resolve("bin/propolis"));
    Files.writeString(folder.resolve("checks.yaml"), Servers.CHECKS);
  }

  private static Program propolis(String javaHome, List<String> settings, String... arguments)
      throws IOException {
    // Saving classes takes seconds, so only one job does.
    return Program.start(
        folder,
        Map.of(
            "JAVA_HOME",
            javaHome,
            "PROPOLIS_JAVA_OPTS",
            Program.QUICK + (arguments[0].equals("sync") ? "" : " -Xshare:auto")),
        Stream.concat(Stream.of(link.toString()), Stream.of(arguments)).toList(),
        settings);
  }

  private static Program job(String... arguments) throws IOException {
    List<String> settings =
        Servers.settings("--metastore", "--service-principal", "--keytab", "--krb5-conf");
    return propolis(System.getProperty("java.home"), settings, arguments);
  }

  @Test
  void syncsProfilesAndScans() throws Exception {
    assertThat(job("sync", "sales").expectExit(0)).contains("orders");
    assertThat(job("profile", "sales.orders", "--json").expectExit(0))
        .contains("\"sum\":\"15.00\"");
    assertThat(job("scan", "sales", "--checks", "checks.yaml").expectExit(1))
        .contains("must be unique");
  }

  @Test
  void laterRunsStartFromSavedClassesAndPrintTheSame() throws Exception {
    job("sync", "--bogus").expectExit(2);
    String first = job("sync", "sales").expectExit(0);

    assertThat(home.resolve("class-archives"))
        .isDirectoryRecursivelyContaining(
            file -> file.endsWith("classes.jsa") && file.toFile().length() > 7_000_000);
    assertThat(job("sync", "sales").expectExit(0)).isEqualTo(first);
  }

  @Test
  void namesItsVersionAndLicences() throws Exception {
    assertThat(propolis(System.getProperty("java.home"), List.of(), "--version").expectExit(0))
        .isEqualToIgnoringNewLines("propolis " + VERSION);
    assertThat(home.resolve("THIRD-PARTY.txt"))
        .content()
        .contains("picocli", "hadoop-client-api", "jackson-databind", "hive-service-rpc");
    assertThat(home.resolve("NOTICE")).exists();
  }

  @Test
  void bashCompletesSubcommandsAndOptions() throws Exception {
    String script =
        """
        source <(./propolis completion)
        ask() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_propolis 2>/dev/null; echo "${COMPREPLY[@]}"; }
        ask propolis prof
        ask propolis scan --chec
        """;

    assertThat(
            Program.start(folder, Map.of(), List.of("bash", "-c", script), List.of())
                .expectExit(0)
                .lines())
        .containsExactly("profile", "--checks");
  }

  @Test
  void missingOrOldJavaIsNamed() throws Exception {
    assertThat(propolis(folder.toString(), List.of(), "sync").expectExit(3))
        .contains("There is no Java");
    assumeTrue(Java17.isAvailable());
    assertThat(
            propolis(Java17.program().getParent().getParent().toString(), List.of(), "sync")
                .expectExit(3))
        .contains("is Java 17");
  }
}
