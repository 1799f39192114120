package dev.propolis.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.internal.exec.FailingRows;
import dev.propolis.internal.exec.KeyEncoder;
import dev.propolis.internal.exec.KeyExchange;
import dev.propolis.internal.exec.MemoryBudget;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.support.Blobs;
import dev.propolis.spi.Accumulator;
import dev.propolis.spi.Assertion;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How one check is evaluated: its kind of state, and how the final state becomes a finding.
 *
 * @param <A> the state
 */
final class Evaluator<A extends Accumulator<A>> {
  private static final int VERSION = 1;

  private final BoundCheck check;
  private final Supplier<A> newState;
  private final BiFunction<A, Long, Finding> judge;

  // Once one split has failed, the others need not repeat what may have been slow.
  private volatile @Nullable Problem knownProblem;

  private Evaluator(BoundCheck check, Supplier<A> newState, BiFunction<A, Long, Finding> judge) {
    this.check = check;
    this.newState = newState;
    this.judge = judge;
  }

  static Evaluator<?> of(BoundCheck check, Workers workers, MemoryBudget.Lease memory) {
    if (check.assertion instanceof Assertion.EachRow rows) {
      return new Evaluator<RowFailures>(
          check,
          () -> new RowFailures(rows.condition()),
          (state, asserted) ->
              Finding.ofRows(check, rows.claim(), asserted, state.failing())
                  .recognisedBy(Conditions.not(rows.condition())));
    }
    if (check.assertion instanceof Assertion.EachKey keys) {
      return new Evaluator<KeyExchange>(
          check,
          () -> new KeyExchange(keys.fields(), memory),
          (state, asserted) -> {
            FailingRows failing = state.judge(keys.allowsRows(), workers);
            return Finding.ofRows(check, keys.claim(), asserted, failing)
                .recognisedBy(KeyEncoder.isOneOf(keys.fields(), failing.keys()));
          });
    }
    return ofWhole(check, (Assertion.Whole<?>) check.assertion);
  }

  private static <A extends Accumulator<A>> Evaluator<A> ofWhole(
      BoundCheck check, Assertion.Whole<A> whole) {
    return new Evaluator<>(
        check,
        whole.newState(),
        (state, asserted) -> Finding.ofWhole(check, asserted, whole.judge().apply(state)));
  }

  State newState() {
    return new State();
  }

  /** The state of the check over some rows. Whatever goes wrong in it ends this check alone. */
  final class State {
    private long assertedCount;
    private @Nullable A state;
    private @Nullable Problem problem = knownProblem;

    private State() {
      try {
        state = problem == null ? newState.get() : null;
      } catch (RuntimeException e) {
        fail(BoundCheck.problemOf(e));
      }
    }

    private void attempt(Consumer<A> step) {
      try {
        if (state != null) {
          step.accept(state);
        }
      } catch (RuntimeException e) {
        fail(BoundCheck.problemOf(e));
      }
    }

    private void fail(Problem cause) {
      problem = cause;
      knownProblem = cause;
      state = null;
    }

    void add(Batch batch) {
      attempt(
          accumulator -> {
            Batch kept = check.filter.equals(Filter.NONE) ? batch : batch.where(check.keep);
            assertedCount += kept.size();
            accumulator.add(kept);
          });
    }

    void finish() {
      attempt(Accumulator::finish);
    }

    void merge(Evaluator<?>.State other) {
      @SuppressWarnings("unchecked") // Only states of the same evaluator are merged.
      State later = (State) other;
      assertedCount += later.assertedCount;
      if (later.problem == null) {
        attempt(accumulator -> accumulator.merge(requireNonNull(later.state)));
      } else if (problem == null) {
        fail(later.problem);
      }
    }

    /** Whether a row at or after this position could end up as a sample. */
    boolean maySample(long position) {
      return state instanceof KeyExchange
          || (state instanceof RowFailures rows
              && rows.failing().positions().stream().anyMatch(sampled -> sampled >= position));
    }

    Finding finding() {
      try {
        return problem != null
            ? Finding.ofError(check.id, check.rule, problem)
            : judge.apply(requireNonNull(state), assertedCount);
      } catch (RuntimeException e) {
        return Finding.ofError(check.id, check.rule, BoundCheck.problemOf(e));
      }
    }

    void writeTo(DataOutput out) throws IOException {
      out.writeByte(VERSION);
      out.writeLong(assertedCount);
      out.writeBoolean(problem != null);
      if (problem != null) {
        out.writeUTF(problem.code().name());
        Blobs.write(out, problem.message().getBytes(UTF_8));
      } else {
        requireNonNull(state).writeTo(out);
      }
    }

    void readFrom(DataInput in) throws IOException {
      Accumulator.readVersion(in, VERSION);
      assertedCount = in.readLong();
      if (in.readBoolean()) {
        fail(new Problem(ErrorCode.valueOf(in.readUTF()), null, new String(Blobs.read(in), UTF_8)));
      } else if (state != null) {
        state.readFrom(in);
      } else {
        throw new IOException(
            "Check " + check.id + " has already failed, and takes no stored state");
      }
    }
  }
}
