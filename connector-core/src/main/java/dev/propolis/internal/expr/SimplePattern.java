package dev.propolis.internal.expr;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression of the plain kind, as a graph of steps: characters, classes, groups, choices
 * and repeats, with anchors only at its ends. Which characters a class holds is asked of Java's own
 * matcher.
 */
final class SimplePattern {
  static final int ASCII = 128;
  static final int END = 0;

  private static final int MAX_STEPS = 1_000;
  private static final String ESCAPE = "\\\\(?:[dDsSwWt\\p{Punct} ]|[pP]\\{\\w+})";
  private static final Pattern CHARACTER =
      Pattern.compile(
          "[^\\\\\\[\\]{}()|*+?^$]|" + ESCAPE + "|\\[\\^?+(?:[^\\\\\\[\\]&]|" + ESCAPE + ")++]");
  private static final Pattern GROUP = Pattern.compile("\\((?:\\?:|(?!\\?))");
  private static final Pattern REPEAT =
      Pattern.compile("(?:([*+?])|\\{(\\d{1,3})(,(\\d{1,3})?)?})\\??");

  /** A step reads one of some characters or, if it has none, nothing. */
  record Step(@Nullable BitSet characters, List<Integer> next) {}

  final List<Step> steps = new ArrayList<>(List.of(new Step(null, List.of())));
  final boolean anchorsStart;
  final boolean anchorsEnd;
  final int start;

  private final String regex;
  private int at;

  /** The pattern is valid, but not of the plain kind. */
  static final class NotSimple extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotSimple() {
      super(null, null, false, false);
    }
  }

  /** Adds the steps of a part in front of a given step, and returns the first. */
  private interface Part extends IntUnaryOperator {}

  SimplePattern(String regex) {
    require(regex.length() <= MAX_STEPS);
    this.regex = regex;
    anchorsStart = accept('^');
    List<Part> choices = choices();
    anchorsEnd = accept('$');
    require(at == regex.length() && (choices.size() == 1 || !(anchorsStart || anchorsEnd)));
    start = either(choices).applyAsInt(END);
  }

  private List<Part> choices() {
    List<Part> choices = new ArrayList<>();
    do {
      Part sequence = next -> next;
      while (at < regex.length() && "|)$".indexOf(regex.charAt(at)) < 0) {
        sequence = sequence.compose(repeated(atom()))::applyAsInt;
      }
      choices.add(sequence);
    } while (accept('|'));
    return choices;
  }

  private Part either(List<Part> choices) {
    return next -> add(null, choices.stream().map(choice -> choice.applyAsInt(next)).toList());
  }

  private Part atom() {
    if (match(GROUP) != null) {
      Part group = either(choices());
      require(accept(')'));
      return group;
    }
    Matcher written = match(CHARACTER);
    require(written != null);
    Predicate<String> holds = Pattern.compile(requireNonNull(written).group()).asMatchPredicate();
    BitSet characters = new BitSet();
    IntStream.range(0, ASCII)
        .filter(sign -> holds.test(Character.toString(sign)))
        .forEach(characters::set);
    return next -> add(characters, List.of(next));
  }

  private Part repeated(Part part) {
    Matcher repeat = match(REPEAT);
    if (repeat == null) {
      return part;
    }
    String sign = requireNonNullElse(repeat.group(1), "");
    int min = sign.isEmpty() ? Integer.parseInt(repeat.group(2)) : sign.equals("+") ? 1 : 0;
    boolean isOpen =
        sign.isEmpty() ? repeat.group(3) != null && repeat.group(4) == null : !sign.equals("?");
    int max =
        repeat.group(4) != null ? Integer.parseInt(repeat.group(4)) : sign.equals("?") ? 1 : min;
    return next -> {
      int first = isOpen ? add(null, new ArrayList<>(List.of(next))) : next;
      if (isOpen) {
        steps.get(first).next().add(part.applyAsInt(first));
      }
      for (int copy = max; copy > 0; copy--) {
        first =
            copy > min ? add(null, List.of(next, part.applyAsInt(first))) : part.applyAsInt(first);
      }
      return first;
    };
  }

  private int add(@Nullable BitSet characters, List<Integer> next) {
    require(steps.size() < MAX_STEPS);
    steps.add(new Step(characters, next));
    return steps.size() - 1;
  }

  private boolean accept(char sign) {
    boolean found = at < regex.length() && regex.charAt(at) == sign;
    at += found ? 1 : 0;
    return found;
  }

  private @Nullable Matcher match(Pattern pattern) {
    Matcher matcher = pattern.matcher(regex).region(at, regex.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  static void require(boolean condition) {
    if (!condition) {
      throw new NotSimple();
    }
  }
}
