package dev.propolis.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.cli.ChildProgram.Outcome;
import dev.propolis.testkit.Protection;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestKdc;
import dev.propolis.testkit.TestMetastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of the pages on the settings and on the command. */
class DocumentedSettingsTest {
  private static final Path DOCS = Path.of("../docs");

  @TempDir Path folder;

  private static String block(String page, String language, String heading) throws IOException {
    String text = Files.readString(DOCS.resolve(page));
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(text.substring(text.indexOf(heading)))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  @Test
  void everyKeyIsDocumented() throws IOException {
    assertThat(Files.readString(DOCS.resolve("config.md")))
        .contains(
            Stream.of(
                    Config.TOP_KEYS,
                    Config.CONNECTION_KEYS,
                    Config.KERBEROS_KEYS,
                    Config.TABLE_KEYS)
                .flatMap(List::stream)
                .map(key -> "`" + key + "`")
                .toList());
  }

  @Test
  void exampleRunsOnAKerberizedCluster() throws IOException, InterruptedException {
    try (TestKdc kdc = TestKdc.start("EXAMPLE.TEST");
        TestMetastore metastore =
            TestMetastore.builder().kerberos(kdc, Protection.PRIVACY).start()) {
      createTables(metastore);
      Files.createDirectories(folder.resolve("prod/hadoop"));
      Files.writeString(folder.resolve("prod/hadoop/core-site.xml"), "<configuration/>");
      Files.copy(kdc.krb5Conf(), folder.resolve("prod/krb5.conf"));
      Files.writeString(
          Files.createDirectory(folder.resolve("checks")).resolve("sales.yaml"),
          "{rule: notNull, container: customers, fields: id}");
      String yaml =
          block("config.md", "yaml", "# Settings")
              .replace("thrift://hive-a.prod.internal:9083", metastore.uri())
              .replace("hive/_HOST@PROD.EXAMPLE.COM", metastore.servicePrincipal())
              .replace("hs2.prod.internal:10000", Commands.deadAddress());
      assertThat(yaml).doesNotContain(".internal");
      Files.writeString(folder.resolve("propolis.yaml"), yaml + "    allow_local_files: true\n");
      ChildProgram program =
          ChildProgram.of(Main.class)
              .jvmFlags("-XX:TieredStopAtLevel=1")
              .directory(folder)
              .environment("PROD_KEYTAB", kdc.addPrincipal("alice").toString());

      List<Outcome> outcomes = new ArrayList<>();
      for (String line : block("command.md", "sh", "## Every night").lines().toList()) {
        outcomes.add(program.run(line.replaceAll("^propolis | *#.*", "").split(" ", -1)));
      }

      assertThat(outcomes).extracting(Outcome::code).as("%s", outcomes).containsExactly(1, 0, 0);
      assertThat(outcomes.get(0).out())
          .contains("1 new", "sales.events_web", "finance.fact_ledger")
          .doesNotContain("tmp_", "staging");
      assertThat(outcomes.get(2).out()).contains("sales.customers").doesNotContain("ann@");
      assertThat(folder.resolve("state")).isNotEmptyDirectory();
      assertThat(folder.resolve("report.html")).isNotEmptyFile();
    }
  }

  private static void createTables(TestMetastore metastore) {
    TestDatabase sales = metastore.createDatabase("sales");
    sales
        .table("customers", "id int, email string")
        .row(1, "ann@email.example")
        .row(null, "ann@email.example")
        .create();
    sales.table("events_web", "id int").partitionedBy("dt string").row(1, "20260301").create();
    sales.table("tmp_copy", "id int").create();
    TestDatabase finance = metastore.createDatabase("finance");
    finance.table("fact_ledger", "id int").partitionedBy("dt string").row(1, "20260301").create();
    finance.table("staging", "id int").create();
  }
}
