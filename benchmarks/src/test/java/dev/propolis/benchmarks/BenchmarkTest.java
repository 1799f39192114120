package dev.propolis.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestMetastore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MetastoreExtension.class)
class BenchmarkTest {
  @Test
  void bothSidesAgreeInEveryContest(TestMetastore metastore) throws Exception {
    List<String> lines = new ArrayList<>();

    Benchmark.run(metastore, new Benchmark.Settings(0.005, 2, 1, ""), lines::add);

    assertThat(lines.subList(2, lines.size()))
        .hasSizeGreaterThan(5)
        .allMatch(line -> line.endsWith("x |"));
  }

  @Test
  void smallFilesAreAllRead(TestMetastore metastore) {
    List<String> lines = new ArrayList<>();

    SmallFiles.run(metastore, new Benchmark.Settings(0.01, 2, 1, ""), lines::add);

    // One request for each file, and two listings of their partition.
    assertThat(lines.get(2)).startsWith("| 20 | 22 |");
  }

  @Test
  void differentAnswerStopsTheBenchmark() {
    assertThatThrownBy(() -> Contest.requireAgreement(Map.of("mean", 1.0), Map.of("mean", 1.001)))
        .hasMessage("mean is 1.0, but the other side says 1.001");
  }
}
