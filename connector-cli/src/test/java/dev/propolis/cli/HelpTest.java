package dev.propolis.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class HelpTest {
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|([^\\s)]+)");

  private static Stream<CommandLine> commands() {
    CommandLine parser = Main.parser();
    return Stream.concat(Stream.of(parser), parser.getSubcommands().values().stream());
  }

  @Test
  void everyHelpHasExamplesThatParse() {
    assertThat(commands())
        .allSatisfy(command -> {
          String help = command.getUsageMessage();
          List<String> examples =
              help.substring(help.indexOf("Examples:")).lines().skip(1).toList();
          assertThat(examples)
              .isNotEmpty()
              .allSatisfy(example -> {
                String[] words =
                    WORD.matcher(
                            example.substring(example.indexOf("propolis ") + "propolis ".length()))
                        .results()
                        .map(word ->
                            word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3))
                        .toArray(String[]::new);
                assertThat(
                        Main.parser()
                            .setCaseInsensitiveEnumValuesAllowed(true)
                            .parseArgs(words)
                            .hasSubcommand())
                    .isTrue();
              });
        });
  }
}
