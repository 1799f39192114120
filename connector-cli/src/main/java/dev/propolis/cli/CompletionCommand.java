package dev.propolis.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print the script that completes subcommands and options in bash and zsh.",
    footer = {"  source <(propolis completion)"})
final class CompletionCommand extends Subcommand {
  @Override
  ExitCode run(Console console) {
    console.out().print(AutoComplete.bash("propolis", Main.parser()));
    return ExitCode.PASSED;
  }
}
