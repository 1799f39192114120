package dev.propolis.cli;

import dev.propolis.Datastore;
import dev.propolis.History;
import dev.propolis.HiveConnection;
import dev.propolis.InferredChecks;
import dev.propolis.Run;
import dev.propolis.result.Container;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.RunResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.Scores;
import dev.propolis.result.SyncResult;
import dev.propolis.store.Store;
import dev.propolis.store.sql.SqlStore;
import dev.propolis.testkit.TestMetastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Start a real metastore with a sample warehouse, and run everything on it.",
    footer = {"  propolis demo", "  propolis demo --keep"})
final class DemoCommand extends Subcommand {
  /** As the launcher was called. */
  private static final String COMMAND = System.getProperty("propolis.command", "propolis");

  private static final int NIGHTS = 4;
  private static final String CONFIG =
      """
      state: state
      connections:
        demo:
          metastore: URI
          allow_local_files: true
          checks: checks.yaml
      """;
  private static final List<String> SUGGESTIONS =
      List.of(
          "sync sales --json",
          "profile sales.orders --where \"day = '2026-03-01'\"",
          "scan sales",
          "read sales.orders --where \"total < 0\" --limit 5",
          "run",
          "search email");

  @Option(names = "--keep", description = "Stay up afterwards, and print commands to try.")
  private boolean keep;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The report. Default: propolis-demo.html.")
  private Path out = Path.of("propolis-demo.html");

  @Override
  ExitCode run(Console console) throws IOException, InterruptedException {
    console.note("Starting a Hive metastore on this machine. The first start downloads it.");
    try (TestMetastore metastore = TestMetastore.start()) {
      console.note("Building the sales warehouse, with a few faults planted in it.");
      SalesWarehouse warehouse = new SalesWarehouse(metastore);
      ExitCode code;
      try (HiveConnection hive =
              HiveConnection.builder(metastore.uri()).name("demo").allowLocalFiles().open();
          Store store = SqlStore.open(metastore.directory().resolve("state").toString())) {
        Datastore sales = hive.datastore("sales");
        code =
            ExitCode.worst(
                tour(sales, warehouse.checks(), console),
                nights(sales.nightly(store), warehouse, console));
        console.line("");
        ReportCommand.write(History.of(store), out, console);
      }
      if (keep) {
        suggest(metastore, console);
        Thread.currentThread().join();
      }
      console.line(
          "The failures are the planted faults. To explore them: " + COMMAND + " demo --keep");
      // Checks are meant to fail here, so only an error spoils the demo.
      return code == ExitCode.ERROR ? code : ExitCode.PASSED;
    }
  }

  private static ExitCode tour(Datastore sales, Path checks, Console console)
      throws InterruptedException {
    console.heading("Sync");
    SyncResult sync = ProgressBar.follow(sales.sync(), console);
    SyncReport.print(sync, console);

    console.heading("Profile");
    InferredChecks inferred =
        ProgressBar.follow(
            sales
                .profile()
                .tables(sync.containers().stream().map(Container::name).toArray(String[]::new))
                .infer(),
            console);
    ProfileResult profile = inferred.profile();
    ProfileReport.print(profile, console);

    console.heading("Inferred checks");
    TextTable reasons = new TextTable("CHECK", "REASON");
    inferred.checks().forEach(check -> reasons.add(check.id(), check.description().orElse("")));
    reasons.flush(console);

    console.heading("Scan");
    ScanResult scan = ProgressBar.follow(sales.scan().checks(checks), console);
    ScanReport.print(scan, console);

    console.heading("Scores");
    ScoreReport.print(Scores.of(profile, scan), console);

    return ExitCode.worst(ExitCode.of(profile, (_, _) -> false), ExitCode.of(scan));
  }

  /** Each night finds one more day of orders. Before the last, the addresses are mended. */
  private static ExitCode nights(Run nightly, SalesWarehouse warehouse, Console console)
      throws IOException, InterruptedException {
    console.heading("Nightly runs");
    Run checked = nightly.checks(warehouse.checks());
    for (int night = 1; night < NIGHTS; night++) {
      RunResult result = ProgressBar.follow(checked.asOf(warehouse.today()), console);
      console.line(
          warehouse.today()
              + "  "
              + RunReport.anomalyCounts(result)
              + " "
              + RunReport.cost(result));
      warehouse.addDay();
    }
    warehouse.mendAddresses();
    console.heading("The run of " + warehouse.today());
    RunResult last = ProgressBar.follow(checked.asOf(warehouse.today()), console);
    RunReport.print(last, console);
    return ExitCode.of(last, (_, _) -> false);
  }

  private static void suggest(TestMetastore metastore, Console console) throws IOException {
    Path config =
        Files.writeString(
            metastore.directory().resolve("propolis.yaml"), CONFIG.replace("URI", metastore.uri()));
    console.heading("Try next, in another terminal");
    for (String command : SUGGESTIONS) {
      console.line(
          COMMAND + " " + command + " --config '" + config.toString().replace("'", "'\\''") + "'");
    }
    console.line("");
    console.note("The metastore stays up until you press Ctrl-C.");
  }
}
