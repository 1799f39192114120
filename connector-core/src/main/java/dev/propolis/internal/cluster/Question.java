package dev.propolis.internal.cluster;

import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.KeyExchange;
import dev.propolis.internal.exec.Reduction;
import dev.propolis.internal.support.Problems;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reduction of some exchanges that a cluster holds. */
record Question<T extends Serializable>(List<Side> sides, Reduction<T> reduction)
    implements Serializable {
  /** An exchange, and the fold whose blocks hold it. */
  record Side(int fold, String name, KeyExchange.Shape shape) implements Serializable {}

  /** A value, or why there is none. */
  record Answer(@Nullable Serializable value, @Nullable Problem problem) implements Serializable {}

  /** The answer of one bucket. Trouble here ends only the check that asked. */
  Answer answerFrom(List<KeyExchange> received) {
    try {
      return new Answer(KeyExchange.reduceReceived(received, reduction), null);
    } catch (RuntimeException e) {
      return new Answer(null, Problems.ofRule(e));
    }
  }

  Answer combine(Answer total, Answer part) {
    if (total.problem() != null || part.problem() != null) {
      return total.problem() != null ? total : part;
    }
    return new Answer(reduction.combine(valueOf(total), valueOf(part)), null);
  }

  @SuppressWarnings("unchecked") // The answer is to this question.
  T valueOf(Answer answer) {
    if (answer.problem() != null) {
      throw new PropolisException(answer.problem(), null);
    }
    return answer.value() == null ? reduction.none() : (T) answer.value();
  }
}
