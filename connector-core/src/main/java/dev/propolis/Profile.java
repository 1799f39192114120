package dev.propolis;

import static java.util.Objects.requireNonNull;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.profile.ProfileState;
import dev.propolis.internal.source.Table;
import dev.propolis.result.FieldProfile;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableStatus;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Reads tables and describes each field, in one pass unless a table is very wide. It is immutable.
 */
public final class Profile extends Job<ProfileResult> {
  private final HiveConnection connection;
  private final Selection selection;
  private final List<String> columns;
  private final Filter where;

  Profile(HiveConnection connection, Selection selection) {
    this(connection, selection, List.of(), Filter.NONE);
  }

  private Profile(
      HiveConnection connection, Selection selection, List<String> columns, Filter where) {
    this.connection = connection;
    this.selection = selection;
    this.columns = columns;
    this.where = where;
  }

  /**
   * Covers only these tables. A name may hold {@code *} and {@code ?}. On a datastore it is a
   * table's; on a connection it is {@code database.table}, or a whole {@code database}.
   */
  public Profile tables(String... patterns) {
    return new Profile(connection, selection.withPatterns(patterns), columns, where);
  }

  /** Reads only these columns. A table that lacks one is an error. */
  public Profile columns(String... names) {
    return new Profile(connection, selection, List.of(names), where);
  }

  /**
   * Keeps only the rows for which a predicate is true, besides any given before.
   *
   * @throws PropolisException if the predicate is malformed
   */
  public Profile where(String filter) {
    return new Profile(connection, selection, columns, where.and(Filter.parse(filter)));
  }

  @Override
  ProfileResult execute(Tracker tracker) {
    Selection.Resolved tables = selection.resolve(connection.routes().catalog());
    return new ProfileResult(
        tracker.forEach(
            tables.selected(),
            name ->
                connection
                    .routes()
                    .read(
                        () -> tables.require(name),
                        table -> profile(name, table, tracker),
                        (route, problem) ->
                            new TableProfile(
                                name.database(),
                                name.name(),
                                route,
                                TableStatus.of(problem),
                                problem,
                                0,
                                0,
                                0,
                                List.of(),
                                List.of(),
                                List.of()))));
  }

  private TableProfile profile(TableName name, Table table, Tracker tracker) {
    List<Field> selected = table.schema().select(columns);
    Map<Boolean, List<Field>> byReadable =
        selected.stream()
            // A struct's profile has those of its members.
            .filter(
                field ->
                    selected.stream()
                        .noneMatch(
                            outer ->
                                outer.type().isNested()
                                    && field.name().startsWith(outer.name() + ".")))
            .flatMap(Schema::separatingUnread)
            .collect(Collectors.partitioningBy(field -> field.type().isReadable()));
    Workers workers = connection.workers();
    List<List<Field>> passes =
        ProfileState.inPasses(requireNonNull(byReadable.get(true)), workers.memory().limit());
    List<FieldProfile> profiles = new ArrayList<>();
    long rowCount = 0;
    for (List<Field> fields : passes) {
      Pass.Outcome<ProfileState> outcome =
          new Pass(table, where, workers, tracker.forPass(passes.size(), profiles.isEmpty()))
              .run(
                  Filter.NONE,
                  fields,
                  () -> new ProfileState(fields),
                  ProfileState.bytesFor(fields),
                  (split, state) -> {});
      if (!profiles.isEmpty() && outcome.rowCount() != rowCount) {
        throw new PropolisException(
            ErrorCode.TABLE_CHANGED,
            "The rows of "
                + table
                + " changed between two passes over its columns. Run again, or raise memory (--memory).");
      }
      profiles.addAll(outcome.state().profiles());
      rowCount = outcome.rowCount();
    }
    return new TableProfile(
        name.database(),
        name.name(),
        table.route(),
        TableStatus.OK,
        null,
        rowCount,
        table.filesRead(),
        table.bytesRead(),
        profiles,
        requireNonNull(byReadable.get(false)),
        table.warnings());
  }
}
