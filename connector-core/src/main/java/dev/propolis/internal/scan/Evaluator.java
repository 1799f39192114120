package dev.propolis.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.internal.exec.RowCounter;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.support.Blobs;
import dev.propolis.spi.Accumulator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Evaluates one check. Whatever goes wrong in it ends this check alone. */
final class Evaluator<A extends Accumulator<A>> {
  private static final int VERSION = 1;

  final BoundCheck check;
  private final Claim.Evaluation<A> evaluation;
  // Once one split has failed, the others need not repeat what may have been slow.
  private volatile @Nullable Problem knownProblem;

  private Evaluator(BoundCheck check, Claim.Evaluation<A> evaluation) {
    this.check = check;
    this.evaluation = evaluation;
  }

  /** Reads what the check needs of other tables. */
  static Evaluator<?> start(BoundCheck check) {
    try {
      return new Evaluator<>(check, check.claim.start().get());
    } catch (RuntimeException e) {
      Evaluator<?> failed =
          new Evaluator<>(
              check,
              new Claim.Evaluation<>(
                  RowCounter::new,
                  none -> {
                    throw e;
                  }));
      failed.knownProblem = BoundCheck.problemOf(e);
      return failed;
    }
  }

  /** One that only merges the failing rows that another has found. */
  static Evaluator<?> ofJudgedRows(BoundCheck check) {
    return new Evaluator<>(check, check.view.rowByRow(Conditions.UNKNOWN));
  }

  State newState() {
    return new State(knownProblem);
  }

  /** A state to read into, whatever has gone wrong in others. */
  State emptyState() {
    return new State(null);
  }

  /** The state of the check over some rows. */
  final class State {
    private @Nullable Groups<A> groups;
    private @Nullable Problem problem;

    private State(@Nullable Problem known) {
      problem = known;
      try {
        groups = problem == null ? new Groups<>(check, evaluation) : null;
      } catch (RuntimeException e) {
        fail(BoundCheck.problemOf(e));
      }
    }

    private void attempt(Consumer<Groups<A>> step) {
      try {
        if (groups != null) {
          step.accept(groups);
        }
      } catch (RuntimeException e) {
        fail(BoundCheck.problemOf(e));
      }
    }

    private void fail(Problem cause) {
      problem = cause;
      knownProblem = cause;
      groups = null;
    }

    void add(Batch batch) {
      attempt(state -> state.add(batch));
    }

    void finish() {
      attempt(Groups::finish);
    }

    void merge(Evaluator<?>.State other) {
      @SuppressWarnings("unchecked") // Only states of the same evaluator are merged.
      State later = (State) other;
      if (later.problem == null) {
        attempt(state -> state.merge(requireNonNull(later.groups)));
      } else if (problem == null) {
        fail(later.problem);
      }
    }

    /** Judges the rows now, and keeps only what {@link #ofJudgedRows} needs. */
    <B extends Accumulator<B>> Evaluator<B>.State judgedInto(Evaluator<B> merger) {
      Evaluator<B>.State judged = merger.emptyState();
      attempt(state -> state.judgeInto(requireNonNull(judged.groups)));
      if (problem != null) {
        judged.fail(problem);
      }
      return judged;
    }

    void shift(long positions) {
      attempt(state -> state.shift(positions));
    }

    boolean mayBeStored() {
      return groups != null && groups.mayBeStored();
    }

    boolean mayShow(long position) {
      return groups != null && groups.mayShow(position);
    }

    Finding finding() {
      try {
        return problem != null
            ? Finding.ofError(check, problem)
            : new Verdicts(check).of(requireNonNull(groups).judge());
      } catch (RuntimeException e) {
        return Finding.ofError(check, BoundCheck.problemOf(e));
      } finally {
        // The checks after this one may need the room.
        groups = null;
        check.view.scratch().close();
      }
    }

    void writeTo(DataOutput out) throws IOException {
      out.writeByte(VERSION);
      out.writeBoolean(problem != null);
      if (problem != null) {
        out.writeUTF(problem.code().name());
        Blobs.write(out, problem.message().getBytes(UTF_8));
      } else {
        requireNonNull(groups).writeTo(out);
      }
    }

    void readFrom(DataInput in) throws IOException {
      Accumulator.readVersion(in, VERSION);
      if (in.readBoolean()) {
        fail(new Problem(ErrorCode.valueOf(in.readUTF()), null, new String(Blobs.read(in), UTF_8)));
      } else if (groups != null) {
        groups.readFrom(in);
      } else {
        throw new IOException(
            "Check " + check.id + " has already failed, and takes no stored state");
      }
    }
  }
}
