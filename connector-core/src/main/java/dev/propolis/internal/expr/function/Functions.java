package dev.propolis.internal.expr.function;

import dev.propolis.type.HiveType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * All functions and operators by name. The name of an operator is no word, so nobody can call it.
 */
public final class Functions {
  public static final String NEGATE = "-x";
  public static final String DIV = " DIV ";
  public static final String RLIKE = " RLIKE ";
  public static final String CASE = "CASE ";
  public static final String ELEMENT = "[]";

  static final int MANY = Integer.MAX_VALUE;

  private static final Pattern SIGNATURE = Pattern.compile("(.+)\\((.+)\\) (\\w+)");
  private static final Functions ALL = new Functions();

  private final Map<String, Definition> byName = new HashMap<>();

  /**
   * A function.
   *
   * @param least the fewest arguments that it takes
   * @param most the most arguments that it takes
   * @param binder settles the types, or refuses them
   */
  public record Definition(int least, int most, Function<Arguments, Value> binder) {}

  private Functions() {
    Arithmetic.addTo(this);
    NumberFunctions.addTo(this);
    TextFunctions.addTo(this);
    PatternFunctions.addTo(this);
    TimeFunctions.addTo(this);
    ChoiceFunctions.addTo(this);
    CollectionFunctions.addTo(this);
  }

  public static Optional<Definition> find(String name) {
    return Optional.ofNullable(ALL.byName.get(name));
  }

  /** The names that can be called. */
  public static List<String> names() {
    return ALL.byName.keySet().stream().filter(name -> name.matches("\\w+")).sorted().toList();
  }

  public static Value apply(String name, List<Value> arguments) {
    String shown = name.equals(NEGATE) ? "-" : name.strip();
    return find(name)
        .orElseThrow()
        .binder()
        .apply(new Arguments(shown, arguments))
        .describedAs("the result of " + shown);
  }

  /** Adds a function under names that are separated by {@code |}. */
  void add(String names, int least, int most, Function<Arguments, Value> binder) {
    Pattern.compile("\\|")
        .splitAsStream(names)
        .forEach(name -> byName.put(name, new Definition(least, most, binder)));
  }

  /**
   * Adds a function of fixed types, such as {@code substr(text, integer, integer?) string}. Any
   * plain value can be a {@code text}, but only text a {@code string}.
   */
  void add(String signature, Row.Body body) {
    MatchResult parts = SIGNATURE.matcher(signature).results().findFirst().orElseThrow();
    List<String> parameters = List.of(parts.group(2).split(", ", -1));
    HiveType result = HiveType.parse(parts.group(3));
    int required = (int) parameters.stream().filter(name -> !name.endsWith("?")).count();
    add(
        parts.group(1),
        required,
        parameters.size(),
        arguments ->
            Row.map(result, arguments.each(i -> convert(arguments, i, parameters.get(i))), body));
  }

  private static Value convert(Arguments arguments, int index, String parameter) {
    return switch (parameter.replace("?", "")) {
      case "text" -> arguments.text(index);
      case "string" -> arguments.onlyText(index);
      case "integer" -> arguments.integer(index);
      case "double" -> arguments.number(index).castTo(HiveType.DOUBLE);
      case "boolean" -> arguments.flag(index);
      case "date" -> arguments.time(index, HiveType.DATE);
      case "timestamp" -> arguments.time(index, HiveType.TIMESTAMP);
      default -> throw new IllegalArgumentException(parameter);
    };
  }
}
