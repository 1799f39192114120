package dev.propolis.internal.scan;

import dev.propolis.internal.exec.States;
import dev.propolis.internal.incremental.Metric;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** A check that can be evaluated partition by partition. */
final class CheckMetric implements Metric<Evaluator.State> {
  private final BoundCheck check;
  private final String signature;
  private final Set<String> partitions;
  // Of a rule that judges rows, only the failing ones are stored, and no keys or references are
  // needed to merge them.
  private final Evaluator merger;
  private final Evaluator.State total;
  private Evaluator reader;

  CheckMetric(BoundCheck check, String signature, Set<String> partitions) {
    this.check = check;
    this.signature = signature;
    this.partitions = partitions;
    this.merger =
        check.claim.kind().judgesRows() ? Evaluator.ofJudgedRows(check) : Evaluator.start(check);
    this.total = merger.emptyState();
    this.reader = merger;
  }

  Finding finding() {
    return total.finding();
  }

  @Override
  public Kind kind() {
    return Kind.CHECK;
  }

  @Override
  public String signature() {
    return signature;
  }

  @Override
  public List<Field> fields() {
    return check.fields().toList();
  }

  @Override
  public boolean covers(String partition) {
    return partitions.contains(partition);
  }

  @Override
  public void prepare() {
    reader = check.claim.kind().judgesRows() ? Evaluator.start(check) : merger;
  }

  @Override
  public States<Evaluator.State> states() {
    return reader.states();
  }

  @Override
  public boolean write(Evaluator.State read, long firstPosition, DataOutput out)
      throws IOException {
    Evaluator.State state = check.claim.kind().judgesRows() ? read.judgedInto(merger) : read;
    state.shift(-firstPosition);
    state.writeTo(out);
    return state.mayBeStored();
  }

  @Override
  public Runnable read(String partition, DataInput in, long firstPosition) throws IOException {
    Evaluator.State state = merger.emptyState();
    state.readFrom(in);
    state.shift(firstPosition);
    return () -> total.merge(state);
  }
}
