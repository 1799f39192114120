package dev.propolis.internal.expr;

import dev.propolis.batch.Truth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a {@link SimplePattern} in ASCII text with one look-up a byte, and without decoding it. */
final class Automaton {
  private static final int MAX_STATES = 300;
  private static final int BYTES = 256;
  // States are numbered in steps of BYTES. The first three end the search, and are the three
  // truths.
  private static final int FIRST = 3 * BYTES;

  private final int[] transitions;
  private final byte[] atEnd;

  private Automaton(SimplePattern pattern) {
    List<BitSet> states = new ArrayList<>(List.of(reached(pattern, new BitSet(), pattern.start)));
    Map<BitSet, Integer> numbers = new HashMap<>(Map.of(states.get(0), FIRST));
    int[] table = new int[FIRST + MAX_STATES * BYTES];
    for (int index = 0; index < states.size(); index++) {
      for (int sign = 0; sign < BYTES; sign++) {
        int target;
        if (states.get(index).get(SimplePattern.END) && !pattern.anchorsEnd) {
          target = Truth.TRUE * BYTES;
        } else if (sign >= SimplePattern.ASCII || sign == '\n' || sign == '\r') {
          // Java's $ also matches before a last line break.
          target = Truth.UNKNOWN * BYTES;
        } else {
          BitSet next = after(pattern, states.get(index), sign);
          target =
              next.isEmpty()
                  ? Truth.FALSE * BYTES
                  : numbers.computeIfAbsent(
                      next,
                      unused -> {
                        states.add(next);
                        return FIRST + (states.size() - 1) * BYTES;
                      });
          SimplePattern.require(states.size() <= MAX_STATES);
        }
        table[FIRST + index * BYTES + sign] = target;
      }
    }
    transitions = Arrays.copyOf(table, FIRST + states.size() * BYTES);
    atEnd =
        Arrays.copyOf(
            new byte[] {Truth.FALSE, Truth.UNKNOWN, Truth.TRUE}, transitions.length / BYTES);
    numbers.forEach(
        (state, number) -> atEnd[number / BYTES] = Truth.of(state.get(SimplePattern.END)));
  }

  /** Absent if the pattern, which must be valid, is not simple or needs too many states. */
  static Optional<Automaton> of(String regex) {
    try {
      return Optional.of(new Automaton(new SimplePattern(regex)));
    } catch (SimplePattern.NotSimple e) {
      return Optional.empty();
    }
  }

  private static BitSet after(SimplePattern pattern, BitSet state, int sign) {
    BitSet next =
        pattern.anchorsStart ? new BitSet() : reached(pattern, new BitSet(), pattern.start);
    state.stream()
        .mapToObj(pattern.steps::get)
        .filter(step -> step.characters() != null && step.characters().get(sign))
        .forEach(step -> reached(pattern, next, step.next().get(0)));
    return next;
  }

  /** Adds a step to a set, with all that follow it without reading. */
  private static BitSet reached(SimplePattern pattern, BitSet into, int step) {
    if (!into.get(step)) {
      into.set(step);
      if (pattern.steps.get(step).characters() == null) {
        pattern.steps.get(step).next().forEach(next -> reached(pattern, into, next));
      }
    }
    return into;
  }

  /**
   * Whether the pattern occurs. It is unknown if that depends on a line break or a character
   * outside ASCII.
   */
  byte find(byte[] text, int from, int to) {
    int state = FIRST;
    for (int at = from; at < to && state >= FIRST; at++) {
      state = transitions[state + (text[at] & 0xFF)];
    }
    return atEnd[state / BYTES];
  }
}
