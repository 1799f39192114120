package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.Recipe;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.exec.Workshop;
import dev.propolis.internal.expr.Environment;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.privacy.Privacy;
import dev.propolis.internal.source.EmptyTable;
import dev.propolis.internal.source.Table;
import dev.propolis.spi.Accumulator;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A bound check as data, so that a machine of a cluster can bind it alike. There, every table is
 * empty and nothing is judged: the check only makes states.
 *
 * @param reference the outline of the table that it refers to, if any
 */
record CheckRecipe(
    String id,
    Check check,
    States.Maker<RuleType> rule,
    TableRecord table,
    @Nullable TableRecord reference,
    Settings settings)
    implements Serializable {

  private record Settings(
      Environment environment,
      LocalDateTime start,
      ZoneId zone,
      Privacy privacy,
      int recordAnomalies,
      int sourceRecords,
      boolean hasHistory)
      implements Serializable {}

  static CheckRecipe of(CheckView view) {
    ScanSettings scan = view.settings();
    return new CheckRecipe(
        view.id(),
        view.check,
        requireNonNull(scan.rules().get(view.check.rule()).origin()),
        view.table().pass().table().outline(),
        view.readings().stream()
            .map(Reference.Reading::reference)
            .map(other ->
                TableRecord.outline(
                    other.database(), other.name(), other.schema().fields(), List.of(), Map.of()))
            .findFirst()
            .orElse(null),
        new Settings(
            scan.environment(),
            scan.start(),
            scan.zone(),
            scan.privacy().withoutSecret(),
            scan.recordAnomalies(),
            scan.sourceRecords(),
            view.table().history() != null));
  }

  /** For the states of the check's own table. With a problem, they hold only that. */
  Recipe<Evaluator.State> ofOwnRows(@Nullable Problem known) {
    return workshop -> {
      BoundCheck bound = bind(workshop);
      return (known == null ? Evaluator.start(bound) : Evaluator.failed(bound, known))::newState;
    };
  }

  /** For the states of a reference. */
  @SuppressWarnings("unchecked") // The same check has the same readings.
  <A extends Accumulator<A>> Recipe<A> ofReading(int index) {
    return workshop ->
        (Supplier<A>) bind(workshop).view.readings().get(index).states().get().newState();
  }

  private BoundCheck bind(Workshop workshop) {
    ScanSettings scan =
        new ScanSettings(
            new Rules(List.of(rule.get())),
            settings.environment(),
            settings.start(),
            settings.zone(),
            settings.privacy(),
            settings.recordAnomalies(),
            settings.sourceRecords(),
            (datastore, database, name) -> emptyReference(workshop));
    Pass pass =
        new Pass(new EmptyTable(table), Filter.NONE, workshop.workers(), null, Pass.Listener.NONE);
    ScannedTable scanned =
        ScannedTable.of(pass, scan, true, settings.hasHistory() ? List::of : null);
    try {
      return new BoundCheck(new CheckView(id, check, scanned, workshop.newScratch()));
    } catch (BoundCheck.Mistakes mistakes) {
      throw new PropolisException(
          ErrorCode.CLUSTER_FAILED,
          "Check "
              + id
              + " is right here, but not on the cluster: "
              + mistakes.problems.get(0).message());
    }
  }

  private Reference emptyReference(Workshop workshop) {
    Table empty = new EmptyTable(requireNonNull(reference));
    return new Reference(
        empty.database(),
        empty.name(),
        empty.schema(),
        new Reference.Access() {
          @Override
          public <T> T withTable(Function<Table, T> work) {
            return work.apply(empty);
          }
        },
        workshop.workers(),
        new Privacy(List.of(), true, false, null));
  }
}
