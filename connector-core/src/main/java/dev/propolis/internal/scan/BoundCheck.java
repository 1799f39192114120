package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Condition;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.Truth;
import dev.propolis.batch.ValueTest;
import dev.propolis.check.Check;
import dev.propolis.check.OnNull;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.expr.ValueTests;
import dev.propolis.internal.support.Problems;
import dev.propolis.internal.support.Wire;
import dev.propolis.result.Json;
import dev.propolis.result.Severity;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A check that has been found to fit its table. */
final class BoundCheck {
  static final Set<String> OPTIONS = Set.of("severity", "group_by", "missing_values", "on_null");

  final String id;
  final String rule;
  final CheckView view;
  final double coverage;
  final Severity severity;
  final Filter filter;
  final Claim claim;
  final List<Field> groupBy;
  final @Nullable OnNull onNull;
  final @Nullable Field messageField;
  private final Condition keep;
  private final Map<Field, UnaryOperator<FlatColumn>> blankers = new LinkedHashMap<>();

  /** All that is wrong with a check. */
  static final class Mistakes extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final transient List<Problem> problems = new ArrayList<>();

    Mistakes() {
      super(null, null, false, false);
    }

    <T> Optional<T> attempt(Supplier<T> step) {
      try {
        return Optional.of(step.get());
      } catch (RuntimeException e) {
        Problem problem = Problems.ofRule(e);
        if (!problems.contains(problem)) {
          problems.add(problem);
        }
        return Optional.empty();
      }
    }

    void throwIfAny() {
      if (!problems.isEmpty()) {
        throw this;
      }
    }
  }

  /** Throws {@link Mistakes} if the check is wrong in any way. */
  BoundCheck(CheckView view) {
    Check check = view.check;
    Schema schema = view.schema();
    Mistakes mistakes = new Mistakes();
    check
        .mistakes()
        .forEach(
            message -> mistakes.problems.add(new Problem(ErrorCode.INVALID_CHECK, null, message)));
    this.id = view.id();
    this.view = view;
    this.coverage = check.coverage();
    this.rule = view.settings().rules().spelling(check.rule());
    Optional<Claim> bound =
        check.rule().isEmpty() && !check.mistakes().isEmpty()
            ? Optional.empty()
            : mistakes
                .attempt(
                    () -> view.at("rule_type", () -> view.settings().rules().get(check.rule())))
                .flatMap(type -> bind(type, view, mistakes));
    this.filter =
        mistakes
            .attempt(() ->
                view.at(
                    "filter",
                    () ->
                        check
                            .filter()
                            .map(text -> Filter.parse(text, view.settings().environment()))
                            .orElse(Filter.NONE)))
            .orElse(Filter.NONE);
    Optional<Condition> boundFilter =
        mistakes.attempt(() -> view.at("filter", () -> filter.bind(schema, CheckView.REFUSE)));
    this.messageField =
        check
            .messageField()
            .flatMap(name ->
                mistakes.attempt(
                    () -> view.at("anomaly_message_field", () -> schema.readableField(name))))
            .orElse(null);
    this.severity =
        view.has("severity")
            ? mistakes.attempt(() -> view.choice("severity", Severity.class)).orElse(Severity.ERROR)
            : Severity.ERROR;
    this.groupBy = mistakes.attempt(() -> view.fieldsIn("group_by", schema)).orElse(List.of());
    Optional<OnNull> override =
        view.has("on_null")
            ? mistakes.attempt(() -> view.choice("on_null", OnNull.class))
            : Optional.empty();
    List<String> standIns = mistakes.attempt(() -> view.items("missing_values")).orElse(List.of());
    bound.ifPresent(made -> refuseOptions(made, override, standIns, mistakes));
    mistakes.throwIfAny();
    this.claim = bound.orElseThrow();
    this.keep = boundFilter.orElseThrow();
    this.onNull = override.orElse(claim.onNull());
    claim.fields().stream()
        .filter(field -> field.type().isScalar() && !standIns.isEmpty())
        .forEach(field -> blankers.put(field, blanker(field.type(), standIns)));
  }

  private static Optional<Claim> bind(RuleType type, CheckView view, Mistakes mistakes) {
    mistakes.attempt(() -> {
      view.requireOnly("", Stream.concat(type.properties().stream(), OPTIONS.stream()).toList());
      return type;
    });
    if (view.table().pass().cluster() != null) {
      mistakes.attempt(() -> Wire.write(requireNonNull(type.origin())));
    }
    boolean fieldsExist =
        view.check.fields().stream()
            .map(name -> mistakes.attempt(() -> view.at("fields", () -> view.schema().field(name))))
            .toList()
            .stream()
            .allMatch(Optional::isPresent);
    return fieldsExist ? mistakes.attempt(() -> type.bind().apply(view)) : Optional.empty();
  }

  private void refuseOptions(
      Claim made, Optional<OnNull> override, List<String> standIns, Mistakes mistakes) {
    Claim.Kind kind = made.kind();
    boolean onOwnRows = kind.judgesRows() || kind == Claim.Kind.WHOLE;
    Map<String, Boolean> refused = new LinkedHashMap<>();
    refused.put("coverage", coverage < 1 && !kind.judgesRows());
    refused.put(
        "filter", !filter.equals(Filter.NONE) && !onOwnRows && kind != Claim.Kind.DIFFERENCE);
    refused.put("group_by", !groupBy.isEmpty() && !onOwnRows);
    refused.put("missing_values", !standIns.isEmpty() && (!onOwnRows || made.fields().isEmpty()));
    refused.put(
        "on_null",
        override.isPresent()
            && (made.isNull() == null
                || !onOwnRows
                || (!kind.judgesRows() && override.get() != OnNull.SKIP)));
    refused.forEach((option, isRefused) -> {
      if (isRefused) {
        mistakes.problems.add(
            view.invalid(
                    option,
                    rule
                        + " takes no "
                        + (option.equals("on_null") ? "on_null: " + override.orElseThrow() : option)
                        + ". Leave it out.")
                .problem());
      }
    });
    groupBy.stream()
        .filter(field -> !field.type().isScalar() || view.table().masking().isNamed(field.name()))
        .forEach(field ->
            mistakes.problems.add(
                view.invalid(
                        "group_by",
                        "Cannot group by "
                            + field.name()
                            + ", which is "
                            + (field.type().isScalar() ? "masked" : field.type())
                            + ".")
                    .problem()));
  }

  /** Turns stand-ins into NULL. One that the type cannot hold never occurs. */
  private static UnaryOperator<FlatColumn> blanker(HiveType type, List<String> standIns) {
    ValueTest isStandIn =
        ValueTests.oneOf(
            type,
            standIns.stream()
                .flatMap(text -> Stream.ofNullable(ValueTests.constant(type, text)))
                .toList());
    return values -> {
      byte[] truths = values.test(isStandIn);
      boolean[] blank = new boolean[truths.length];
      int[] others =
          IntStream.range(0, truths.length).filter(row -> truths[row] != Truth.TRUE).toArray();
      IntStream.range(0, truths.length).forEach(row -> blank[row] = truths[row] == Truth.TRUE);
      return values.select(others, others.length).spread(blank, blank.length);
    };
  }

  /** The rows that the check judges, as its rule is to see them. */
  Batch rowsOf(Batch batch) {
    Batch rows = filter.equals(Filter.NONE) ? batch : batch.where(keep);
    for (Map.Entry<Field, UnaryOperator<FlatColumn>> blanker : blankers.entrySet()) {
      rows = rows.map(blanker.getKey(), blanker.getValue());
    }
    return onNull == OnNull.SKIP
        ? rows.where(Conditions.not(requireNonNull(claim.isNull())))
        : rows;
  }

  /** All that its state over some rows depends on. Other tables are listed for this. */
  String signature() {
    Map<String, Object> properties = new TreeMap<>(view.check.properties());
    properties.remove("severity");
    return Json.write(
        List.of(
            rule,
            view.check.fields(),
            properties,
            filter.toString(),
            view.inputs,
            view.settings().recordAnomalies(),
            view.settings().sourceRecords(),
            view.readings().stream().map(Reference.Reading::version).toList()));
  }

  /** None for a rule on the table as a whole, even if it reads some. */
  List<String> judgedFields() {
    return claim.fields().stream()
        .filter(unused -> view.namesFields() || claim.kind() == Claim.Kind.RECORDS)
        .map(Field::name)
        .toList();
  }

  Stream<Field> fields() {
    return Stream.of(
            claim.fields().stream(),
            keep.fields().stream(),
            groupBy.stream(),
            Stream.ofNullable(messageField).filter(field -> field.name().contains(".")))
        .flatMap(Function.identity());
  }
}
