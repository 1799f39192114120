package dev.propolis.cli;

import dev.propolis.Datastore;
import dev.propolis.HiveConnection;
import dev.propolis.InferredChecks;
import dev.propolis.result.Container;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.Scores;
import dev.propolis.result.SyncResult;
import dev.propolis.testkit.TestMetastore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Start a real metastore with a sample warehouse, and run everything on it.")
final class DemoCommand extends Subcommand {
  @Option(names = "--keep", description = "Stay up afterwards, and print commands to try.")
  private boolean keep;

  @Override
  ExitCode run(Console console) throws IOException, InterruptedException {
    console.note("Starting a Hive metastore on this machine. The first start downloads it.");
    try (TestMetastore metastore = TestMetastore.start()) {
      console.note("Building the sales warehouse, with a few faults planted in it.");
      Path checks = SalesWarehouse.create(metastore);
      ExitCode code = tour(metastore.uri(), checks, console);
      if (keep) {
        suggest(metastore.uri(), checks, console);
        Thread.currentThread().join();
      }
      console.line("");
      console.line("The failures are the planted faults. To explore them: ./propolis demo --keep");
      return code;
    }
  }

  /** Checks are meant to fail here, so only an error spoils the demo. */
  private static ExitCode tour(String uri, Path checks, Console console)
      throws InterruptedException {
    try (HiveConnection hive = HiveConnection.builder(uri).allowLocalFiles().open()) {
      Datastore sales = hive.datastore("sales");

      heading("Sync", console);
      SyncResult sync = ProgressBar.follow(sales.sync(), console);
      Reports.print(sync, console);

      heading("Profile", console);
      InferredChecks inferred =
          ProgressBar.follow(
              sales
                  .profile()
                  .tables(sync.containers().stream().map(Container::name).toArray(String[]::new))
                  .infer(),
              console);
      ProfileResult profile = inferred.profile();
      Reports.print(profile, console);

      heading("Inferred checks", console);
      TextTable reasons = new TextTable("CHECK", "REASON");
      inferred.checks().forEach(check -> reasons.add(check.id(), check.description().orElse("")));
      reasons.flush(console);

      heading("Scan", console);
      ScanResult scan = ProgressBar.follow(sales.scan().checks(checks), console);
      Reports.print(scan, console);

      heading("Scores", console);
      ScoreReport.print(Scores.of(profile, scan), console);

      return ExitCode.of(profile, new Tables()) == ExitCode.ERROR
              || ExitCode.of(scan) == ExitCode.ERROR
          ? ExitCode.ERROR
          : ExitCode.PASSED;
    }
  }

  private static void heading(String title, Console console) {
    console.line("");
    console.line("== " + title + " ==");
    console.line("");
  }

  private static void suggest(String uri, Path checks, Console console) {
    heading("Try next, in another terminal", console);
    for (String command : suggestions(checks)) {
      console.line("./propolis " + command + " --metastore " + uri + " --allow-local-files");
    }
    console.line("");
    console.note("The metastore stays up until you press Ctrl-C.");
  }

  private static List<String> suggestions(Path checks) {
    return List.of(
        "sync sales --json",
        "profile sales.orders --where \"day = '2026-03-01'\"",
        "scan sales --checks '" + checks.toString().replace("'", "'\\''") + "'",
        "read sales.orders --where \"total < 0\" --limit 5");
  }
}
