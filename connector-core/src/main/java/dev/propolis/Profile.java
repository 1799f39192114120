package dev.propolis;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.expr.Environment;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.incremental.Increments;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.internal.profile.Correlations;
import dev.propolis.internal.profile.ProfileMetric;
import dev.propolis.internal.profile.ProfileState;
import dev.propolis.internal.scan.UnreadTable;
import dev.propolis.internal.source.Table;
import dev.propolis.result.FieldProfile;
import dev.propolis.result.Plan;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableStatus;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Reads tables and describes each field, in one pass unless a table is very wide. It is immutable.
 */
public final class Profile extends ReadingJob<Profile, ProfileResult> {
  private final List<String> columns;

  private final boolean correlates;

  Profile(Scope scope) {
    this(scope, List.of(), false);
  }

  private Profile(Scope scope, List<String> columns, boolean correlates) {
    super(scope);
    this.correlates = correlates;
    this.columns = columns;
  }

  @Override
  Profile with(Scope other) {
    return new Profile(other, columns, correlates);
  }

  /** Reads only these columns. A table that lacks one is an error. */
  public Profile columns(String... names) {
    return new Profile(scope, List.of(names), correlates);
  }

  /** Also correlates each pair of number columns, in one more pass over them. */
  public Profile correlations() {
    return new Profile(scope, columns, true);
  }

  /** A job that also infers checks, at level 2. */
  public Inference infer() {
    return infer(Inference.DEFAULT_LEVEL);
  }

  /** A job that also infers checks. Each level, from 0 to 5, adds more kinds. */
  public Inference infer(int level) {
    return new Inference(this, level);
  }

  @Override
  public Plan explain() {
    return new Plan(forEachTable(new Tracker(), this::explain, UnreadTable::plan), List.of());
  }

  @Override
  ProfileResult execute(Tracker tracker) {
    return new ProfileResult(
        forEachTable(tracker, pass -> profile(pass, tracker), UnreadTable::profile));
  }

  <T> List<T> forEachTable(
      Tracker tracker, Function<Pass, T> work, Function<UnreadTable, T> onProblem) {
    Environment environment = scope.environment(scope.connection().now());
    Selection.Resolved tables = scope.selection().resolve(scope.connection().routes().catalog());
    return tracker.forEach(
        tables.selected(),
        name ->
            scope.read(
                name,
                tables,
                environment,
                tracker,
                work,
                (route, problem) -> onProblem.apply(name.unread(route, problem))));
  }

  private List<Field> fields(Table table, boolean readable) {
    List<Field> selected = table.schema().select(columns);
    return selected.stream()
        // A struct's profile has those of its members.
        .filter(field ->
            selected.stream()
                .noneMatch(outer ->
                    outer.type().isNested() && field.name().startsWith(outer.name() + ".")))
        .flatMap(Schema::separatingUnread)
        .filter(field -> field.type().isReadable() == readable)
        .toList();
  }

  Plan.TablePlan explain(Pass pass) {
    return pass.explain(
        Filter.NONE,
        fields(pass.table(), true),
        scope.connection().privacy().of(pass.table()),
        null);
  }

  /** The profile, which can be had once the increments are complete. */
  Supplier<TableProfile> incrementally(Pass pass, Increments increments) {
    Table table = pass.table();
    Masking masking = scope.connection().privacy().of(table);
    List<ProfileMetric> metrics =
        ProfileState.inPasses(fields(table, true), pass.workers().allowance().memoryBytes())
            .stream()
            .map(fields -> new ProfileMetric(fields, masking))
            .toList();
    metrics.forEach(increments::add);
    LongSupplier rowCount = increments.countRows(increments.partitionsOf(Filter.NONE));
    return () ->
        new TableProfile(
            table.database(),
            table.name(),
            table.route(),
            TableStatus.OK,
            null,
            table.isPartial(),
            rowCount.getAsLong(),
            table.filesRead(),
            table.bytesRead(),
            metrics.stream()
                .flatMap(metric -> metric.profiles().stream())
                .map(masking::show)
                .toList(),
            fields(table, false),
            List.of(),
            table.warnings());
  }

  TableProfile profile(Pass whole, Tracker tracker) {
    Table table = whole.table();
    Masking masking = scope.connection().privacy().of(table);
    List<List<Field>> passes =
        ProfileState.inPasses(fields(table, true), whole.workers().allowance().memoryBytes());
    Filter where =
        passes.size() == 1 && !correlates
            ? whole.where()
            : table.limitTo(table.limits().forSeveralPasses(), whole.where());
    List<FieldProfile> profiles = new ArrayList<>();
    long rowCount = 0;
    for (List<Field> fields : passes) {
      Pass.Outcome<ProfileState> outcome =
          whole
              .again(where, tracker.forPass(passes.size(), profiles.isEmpty()))
              .run(fields, ProfileState.states(fields));
      if (!profiles.isEmpty() && outcome.rowCount() != rowCount) {
        throw new PropolisException(
            ErrorCode.TABLE_CHANGED,
            "The rows of "
                + table
                + " changed between two passes over its columns. Run again, or raise memory (--memory).");
      }
      outcome.state().profiles().stream().map(masking::show).forEach(profiles::add);
      rowCount = outcome.rowCount();
    }
    long filesRead = table.filesRead();
    List<Field> numbers =
        fields(table, true).stream()
            .filter(
                field -> correlates && field.type().isNumber() && !masking.isNamed(field.name()))
            .toList();
    List<TableProfile.Correlation> correlations =
        numbers.size() < 2
            ? List.of()
            : whole
                .again(where, Pass.Listener.NONE)
                .run(numbers, States.of(() -> new Correlations(numbers), 0))
                .state()
                .results();
    return new TableProfile(
        table.database(),
        table.name(),
        table.route(),
        TableStatus.OK,
        null,
        table.isPartial(),
        rowCount,
        filesRead,
        table.bytesRead(),
        profiles,
        fields(table, false),
        correlations,
        table.warnings());
  }
}
