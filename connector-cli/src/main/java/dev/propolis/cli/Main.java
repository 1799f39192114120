package dev.propolis.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
    name = "propolis",
    description = "Syncs, profiles and scans Hive tables by reading their files directly.",
    footer = {
      "  propolis demo",
      "  propolis sync --metastore thrift://hive.example.com:9083",
      "  propolis scan --help"
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:All passed, warnings aside.",
      "1:A check failed, or had no rows to assert.",
      "2:Wrong usage or settings.",
      "3:Something could not be reached, read or evaluated."
    })
public final class Main {
  private static final List<Class<? extends Subcommand>> SUBCOMMANDS =
      List.of(
          DemoCommand.class,
          SyncCommand.class,
          ProfileCommand.class,
          ScanCommand.class,
          RunCommand.class,
          ReadCommand.class,
          ReportCommand.class,
          SearchCommand.class,
          AcknowledgeCommand.class,
          PruneCommand.class,
          DoctorCommand.class,
          CompletionCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  static void main(String[] arguments) {
    // Or picocli would search every jar for Groovy, and load JDBC for converters.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*");
    System.exit(
        Signals.interrupting(
            () -> run(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments)));
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), 1 << 16));
  }

  static int run(PrintWriter out, PrintWriter err, String... arguments) {
    if (arguments.length > 0 && arguments[0].equals("help")) {
      return run(
          out,
          err,
          Stream.concat(Stream.of(arguments).skip(1), Stream.of("--help")).toArray(String[]::new));
    }
    Console console = new Console(out, err);
    int code =
        parser(arguments)
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((wrong, _) -> usage(console, wrong))
            .setExecutionExceptionHandler((failure, _, _) -> fail(console, failure))
            .execute(arguments);
    if (out.checkError()) {
      console.note("Error: The output was closed, or its disk is full.");
      code = ExitCode.ERROR.number();
    }
    err.flush();
    return code;
  }

  /** Holds only the subcommand that is named, if one is: picocli takes long to learn each. */
  static CommandLine parser(String... arguments) {
    String first = arguments.length == 0 ? "" : arguments[0];
    List<Class<? extends Subcommand>> named =
        SUBCOMMANDS.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(first))
            .toList();
    CommandLine parser = new CommandLine(new Main());
    (named.isEmpty() ? SUBCOMMANDS : named).forEach(parser::addSubcommand);
    parser
        .getCommandSpec()
        .version("propolis " + Main.class.getPackage().getImplementationVersion());
    Stream.concat(Stream.of(parser), parser.getSubcommands().values().stream())
        .forEach(command -> command.getCommandSpec().usageMessage().footerHeading("%nExamples:%n"));
    return parser;
  }

  private static int usage(Console console, ParameterException wrong) {
    String hint =
        wrong instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()
            ? Wording.suggestion(
                unmatched.getUnmatched().getFirst().replaceFirst("(?s)=.*", ""),
                unmatched.getSuggestions())
            : "";
    console.note(
        "Error: "
            + withoutPasswords(String.valueOf(wrong.getMessage()))
            + "."
            + hint
            + " See "
            + wrong.getCommandLine().getCommandSpec().qualifiedName()
            + " --help.");
    return ExitCode.USAGE.number();
  }

  /** A mistyped option makes picocli quote its value, which may be a URL. */
  private static String withoutPasswords(String message) {
    return message
        .replaceFirst("(?is)(password|pwd)=.*", "$1=***")
        .replaceAll("://\\S*@", "://***@");
  }

  private static int fail(Console console, Exception failure) {
    if (failure instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
      console.note("Stopped.");
      return ExitCode.ERROR.number();
    }
    if (failure instanceof PropolisException known) {
      String hint =
          known.code() == ErrorCode.UNKNOWN_DATABASE ? " A table is written DATABASE.TABLE." : "";
      console.note("Error: " + known.getMessage() + hint);
      return ExitCode.of(known.code()).number();
    }
    console.note("Error: " + failure);
    return ExitCode.ERROR.number();
  }
}
