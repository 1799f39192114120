package dev.propolis.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.HoldsKeys;
import dev.propolis.internal.exec.RowCounter;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.support.Blobs;
import dev.propolis.internal.support.Problems;
import dev.propolis.spi.Accumulator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Evaluates one check. Whatever goes wrong in it ends this check alone. */
final class Evaluator {
  private static final int VERSION = 1;

  final BoundCheck check;
  private final Claim.Evaluation<?> evaluation;
  // Once one split has failed, the others need not repeat what may have been slow.
  private volatile @Nullable Problem knownProblem;

  private Evaluator(BoundCheck check, Claim.Evaluation<?> evaluation) {
    this.check = check;
    this.evaluation = evaluation;
  }

  /** Reads what the check needs of other tables. */
  static Evaluator start(BoundCheck check) {
    try {
      return new Evaluator(check, check.claim.start().get());
    } catch (RuntimeException e) {
      return failed(check, Problems.ofRule(e));
    }
  }

  static Evaluator failed(BoundCheck check, Problem problem) {
    Evaluator failed =
        new Evaluator(
            check,
            new Claim.Evaluation<>(
                RowCounter::new,
                none -> {
                  throw new PropolisException(problem, null);
                }));
    failed.knownProblem = problem;
    return failed;
  }

  /** One that only merges the failing rows that another has found. */
  static Evaluator ofJudgedRows(BoundCheck check) {
    return new Evaluator(check, check.view.rowByRow(Conditions.UNKNOWN));
  }

  States<State> states() {
    return new States<>(this::newState, CheckRecipe.of(check.view).ofOwnRows(knownProblem), 0);
  }

  State newState() {
    return new State(knownProblem);
  }

  /** A state to read into, whatever has gone wrong in others. */
  State emptyState() {
    return new State(null);
  }

  /** The state of the check over some rows. */
  final class State implements Accumulator<State>, HoldsKeys {
    private @Nullable Groups<?> groups;
    private @Nullable Problem problem;

    private State(@Nullable Problem known) {
      problem = known;
      try {
        groups = problem == null ? new Groups<>(check, evaluation) : null;
      } catch (RuntimeException e) {
        fail(Problems.ofRule(e));
      }
    }

    private void attempt(Consumer<Groups<?>> step) {
      try {
        if (groups != null) {
          step.accept(groups);
        }
      } catch (RuntimeException e) {
        fail(Problems.ofRule(e));
      }
    }

    private void fail(Problem cause) {
      problem = cause;
      knownProblem = cause;
      groups = null;
    }

    @Override
    public void add(Batch batch) {
      attempt(state -> state.add(batch));
    }

    @Override
    public void finish() {
      attempt(Groups::finish);
    }

    @Override
    public void merge(State later) {
      if (later.problem == null) {
        attempt(state -> state.mergeAlike(requireNonNull(later.groups)));
      } else if (problem == null) {
        fail(later.problem);
      }
    }

    /** Judges the rows now, and keeps only what {@link #ofJudgedRows} needs. */
    State judgedInto(Evaluator merger) {
      State judged = merger.emptyState();
      attempt(state -> state.judgeInto(requireNonNull(judged.groups)));
      if (problem != null) {
        judged.fail(problem);
      }
      return judged;
    }

    @Override
    public void visitKeys(String name, Visitor visitor) {
      HoldsKeys.visit(groups, name, visitor);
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
        return Finding.ofError(check, Problems.ofRule(e));
      } finally {
        // The checks after this one may need the room.
        groups = null;
        check.view.scratch().close();
      }
    }

    @Override
    public void writeTo(DataOutput out) throws IOException {
      out.writeByte(VERSION);
      out.writeBoolean(problem != null);
      if (problem != null) {
        out.writeUTF(problem.code().name());
        Blobs.write(out, problem.message().getBytes(UTF_8));
      } else {
        requireNonNull(groups).writeTo(out);
      }
    }

    @Override
    public void readFrom(DataInput in) throws IOException {
      Accumulator.readVersion(in, VERSION);
      if (in.readBoolean()) {
        fail(new Problem(ErrorCode.valueOf(in.readUTF()), null, new String(Blobs.read(in), UTF_8)));
      } else {
        // What is known of other rows has no bearing on these.
        problem = null;
        groups = new Groups<>(check, evaluation);
        groups.readFrom(in);
      }
    }
  }
}
