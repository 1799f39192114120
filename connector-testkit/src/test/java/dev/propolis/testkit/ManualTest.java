package dev.propolis.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ManualTest {
  @Test
  void exampleIsATestThatRuns() throws IOException {
    String test = Files.readString(Path.of("src/test/java/dev/propolis/testkit/OrdersTest.java"));
    String example = test.substring(test.indexOf("@ExtendWith"));

    assertThat(Path.of("../docs/testkit.md"))
        .content()
        .containsIgnoringNewLines("```java" + example + "```");
  }
}
