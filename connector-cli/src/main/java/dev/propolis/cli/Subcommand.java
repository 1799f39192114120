package dev.propolis.cli;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What the subcommands share. */
abstract class Subcommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  abstract ExitCode run(Console console) throws Exception;

  @Override
  public final Integer call() throws Exception {
    CommandLine line = requireNonNull(spec).commandLine();
    return run(new Console(line.getOut(), line.getErr())).number();
  }
}
