package dev.propolis.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestMetastore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(MetastoreExtension.class)
class BenchmarkTest {
  @TempDir Path data;

  @Test
  void bothSidesAgreeOnOneTable(TestMetastore metastore) throws Exception {
    assertAgreement(
        metastore,
        contest -> contest.peer().equals("DuckDB") && contest.name().matches("\\w+ events(,.*)?"));
  }

  @Test
  @Tag("full")
  void bothSidesAgreeWithLibrariesInThisJvm(TestMetastore metastore) throws Exception {
    assertAgreement(
        metastore,
        contest ->
            contest.name().matches("Read .*|Sync .*|.*_orc") && !contest.peer().equals("Deequ"));
  }

  @Test
  @Tag("full")
  void bothSidesAgreeInEveryContest(TestMetastore metastore) throws Exception {
    // The launcher would start a build within this one.
    assertAgreement(metastore, contest -> !contest.name().startsWith(CommandContests.PREFIX));
  }

  private void assertAgreement(TestMetastore metastore, Predicate<Contest> isPicked)
      throws Exception {
    List<Contest> contests = Benchmark.contests().stream().filter(isPicked).toList();
    assertThat(contests).hasSizeGreaterThan(3);
    try (Arena arena = new Arena(metastore, new Settings(0.005, 2, 1, 1, data))) {
      for (Contest contest : contests) {
        assertThat(Race.run(contest, arena)).startsWith("| " + contest.name() + " |");
      }
    }
  }

  @Test
  void smallFilesAreAllRead(TestMetastore metastore) {
    List<String> lines = new ArrayList<>();

    SmallFiles.run(metastore, new Settings(0.01, 2, 1, 1, data), lines::add);

    // One request for each file, and two listings of their partition.
    assertThat(lines.get(2)).startsWith("| 20 | 22 |");
  }

  @Test
  void differentAnswerStopsTheBenchmark() {
    assertThatThrownBy(() -> Race.requireAgreement(Map.of("mean", 1.0), Map.of("mean", 1.001)))
        .hasMessage("mean is 1.0, but the other side says 1.001");
  }
}
