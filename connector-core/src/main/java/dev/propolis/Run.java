package dev.propolis;

import static java.util.Objects.requireNonNull;

import dev.propolis.result.Plan;
import dev.propolis.result.RunResult;
import dev.propolis.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The nightly job: syncs, then profiles and scans what has changed, and keeps the results in a
 * store. It gives the results of a full profile and scan. It is immutable.
 */
public final class Run extends CheckingJob<Run, RunResult> {
  // Never changed once a run holds them.
  private final Settings settings;

  static final class Settings {
    final Store store;
    boolean full;
    boolean profiles = true;
    boolean scans = true;
    List<String> columns = List.of();
    @Nullable Duration tableDeadline;
    @Nullable Duration deadline;
    Duration retention = Duration.ofDays(400);

    Settings(Store store) {
      this.store = requireNonNull(store);
    }
  }

  Run(Scope scope, Options options, Settings settings) {
    super(scope, options);
    this.settings = settings;
  }

  @Override
  Run with(Scope otherScope, Options otherOptions) {
    return new Run(otherScope, otherOptions, settings);
  }

  private Run set(Consumer<Settings> change) {
    Settings copy = new Settings(settings.store);
    copy.full = settings.full;
    copy.profiles = settings.profiles;
    copy.scans = settings.scans;
    copy.columns = settings.columns;
    copy.tableDeadline = settings.tableDeadline;
    copy.deadline = settings.deadline;
    copy.retention = settings.retention;
    change.accept(copy);
    return new Run(scope, options, copy);
  }

  /** Reads everything, whatever is stored. */
  public Run full() {
    return set(copy -> copy.full = true);
  }

  /** Only scans, and leaves the stored profiles as they are. */
  public Run withoutProfile() {
    return set(copy -> copy.profiles = false);
  }

  /** Only profiles, and leaves the stored verdicts and anomalies as they are. */
  public Run withoutScan() {
    return set(copy -> copy.scans = false);
  }

  /** Profiles only these columns. */
  public Run columns(String... names) {
    return set(copy -> copy.columns = List.of(names));
  }

  /** Gives up on a table after this long. Its finished partitions are kept for the next run. */
  public Run tableDeadline(Duration longest) {
    return set(copy -> copy.tableDeadline = positive(longest, "tableDeadline"));
  }

  /** Gives up on all tables that are unfinished this long after the start. */
  public Run deadline(Duration longest) {
    return set(copy -> copy.deadline = positive(longest, "deadline"));
  }

  /**
   * How long snapshots, and anomalies that are no longer looked for, are kept. The default is 400
   * days.
   */
  public Run retention(Duration kept) {
    return set(copy -> copy.retention = positive(kept, "retention"));
  }

  private static Duration positive(Duration duration, String name) {
    if (duration.isNegative() || duration.isZero() || duration.toDays() > 36_500) {
      throw ConnectionSettings.invalid(
          name + " must be above 0 and at most 100 years, but is " + duration);
    }
    return duration;
  }

  @Override
  public List<Plan.Mistake> validate() {
    return new ScanRun(scope, options).withHistory().explain(false).mistakes();
  }

  /** The plan of a full profile or, if there is to be none, of a full scan. */
  @Override
  public Plan explain() {
    return new Nightly(scope, options, settings, new Tracker()).explain();
  }

  @Override
  RunResult execute(Tracker tracker) {
    return new Nightly(scope, options, settings, tracker).run();
  }
}
