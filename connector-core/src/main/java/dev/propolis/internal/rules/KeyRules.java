package dev.propolis.internal.rules;

import dev.propolis.batch.Condition;
import dev.propolis.check.OnNull;
import dev.propolis.internal.exec.FailingRows;
import dev.propolis.internal.exec.KeyBucket;
import dev.propolis.internal.exec.KeyCounts;
import dev.propolis.internal.exec.KeyExchange;
import dev.propolis.internal.exec.KeyTable;
import dev.propolis.internal.exec.LongKeys;
import dev.propolis.internal.exec.Reduction;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.internal.scan.Claim;
import dev.propolis.internal.scan.Judgement;
import dev.propolis.internal.scan.Reference;
import dev.propolis.internal.scan.RuleType;
import dev.propolis.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rules that look for a row's key among other rows. */
final class KeyRules {
  static final String REFERENCE =
      "ref_datastore_name ref_container_name ref_datastore_id ref_container_id ref_filter";

  static final List<RuleType> ALL =
      List.of(
          RuleType.of(
                  "unique",
                  "nulls_distinct scope",
                  check ->
                      once(
                          check,
                          check.fields(),
                          BuiltInRules.names(check.fields()) + " must be unique"))
              .together(),
          RuleType.of(
                  "noDuplicateRows",
                  "scope",
                  check -> once(check, check.fieldsOrAll(), "No row may occur twice"))
              .together(),
          RuleType.of(
              "existsIn", "field_name field_names " + REFERENCE, check -> lookUp(check, true)),
          RuleType.of(
              "notExistsIn", "field_name field_names " + REFERENCE, check -> lookUp(check, false)));

  private KeyRules() {}

  private enum Scope {
    TABLE,
    PARTITION
  }

  /** Every row of a repeated key fails. */
  private static Claim once(CheckView check, List<Field> fields, String words) {
    boolean byPartition =
        check.has("scope") && check.choice("scope", Scope.class) == Scope.PARTITION;
    List<Field> key =
        byPartition
            ? Stream.concat(fields.stream(), check.table().pass().table().partitionKeys().stream())
                .distinct()
                .toList()
            : fields;
    return check
        .eachKey(key, rows -> rows == 1, words + (byPartition ? " within its partition" : ""))
        .withNulls(
            Conditions.any(Conditions.eachIsNull(fields)),
            check.flag("nulls_distinct", false) ? OnNull.PASS : null);
  }

  private static Claim lookUp(CheckView check, boolean mustExist) {
    List<Field> fields = check.fields();
    Reference reference = check.reference();
    String property = check.has("field_names") ? "field_names" : "field_name";
    List<Field> others = check.fieldsIn(property, reference.schema());
    if (others.size() != fields.size() || (check.has("field_names") && check.has("field_name"))) {
      throw check.invalid(
          property,
          check.rule()
              + " needs the property field_name, with one column of the reference for each under fields.");
    }
    List<List<RowKey>> sides = CommonTypes.keys(check, property, fields, others);
    RowKey ours = RowKey.join(sides.get(0), fields.size());
    RowKey theirs = RowKey.join(sides.get(1), fields.size());
    Reference.Reading<KeyCounts> reading =
        check.reading(reference, others, () -> new KeyCounts(theirs, check.scratch(), false));
    String words =
        BuiltInRules.names(fields)
            + (mustExist ? " must occur in " : " must not occur in ")
            + reference
            + " ("
            + BuiltInRules.names(others)
            + ")";
    return Claim.of(
            Claim.Kind.RECORDS,
            fields,
            words,
            () -> {
              if (check.table().isOnCluster()) {
                return joined(check, ours, reading.read().state(), mustExist);
              }
              Optional<LongKeys> longs =
                  LongKeys.suit(theirs)
                      ? Optional.of(reading.readHere(() -> new LongKeys(theirs, check.scratch())))
                      : Optional.empty();
              Optional<Condition> isKnown = longs.flatMap(keys -> keys.holds(ours));
              if (isKnown.isPresent()) {
                return check.rowByRow(mustExist ? isKnown.get() : Conditions.not(isKnown.get()));
              }
              KeyCounts known =
                  longs.flatMap(LongKeys::toCounts).orElseGet(() -> reading.read().state());
              Optional<Condition> occurs = known.inMemory().map(keys -> keys.holds(ours));
              return occurs.isPresent()
                  ? check.rowByRow(mustExist ? occurs.get() : Conditions.not(occurs.get()))
                  : joined(check, ours, known, mustExist);
            })
        .withNulls(Conditions.any(Conditions.eachIsNull(fields)), OnNull.PASS);
  }

  /** For a reference that no one machine's memory holds. */
  private static Claim.Evaluation<?> joined(
      CheckView check, RowKey key, KeyCounts known, boolean mustExist) {
    LookUp lookUp = new LookUp(mustExist, check.settings().kept());
    return new Claim.Evaluation<KeyExchange>(
        () -> new KeyExchange(key, check.scratch()),
        rows -> {
          FailingRows failing = KeyExchange.reduce(List.of(rows, known.exchange()), lookUp);
          return new Judgement.Rows(failing, key.isOneOf(failing.keys()));
        });
  }

  /** Looks for each row of the first side among the keys of the second. */
  private record LookUp(boolean mustExist, int kept) implements Reduction<FailingRows> {
    @Override
    public FailingRows none() {
      return new FailingRows(kept);
    }

    @Override
    public boolean judgesOnlyFirstSide() {
      return true;
    }

    @Override
    public FailingRows judge(List<KeyBucket> sides) {
      KeyTable known = sides.get(1).sums();
      FailingRows failing = none();
      sides
          .get(0)
          .forEach((position, bytes, from, to) -> {
            if ((known.indexOf(bytes, from, to) >= 0) != mustExist) {
              failing.add(position, bytes, from, to);
            }
          });
      return failing;
    }

    @Override
    public FailingRows combine(FailingRows total, FailingRows part) {
      return total.merge(part);
    }
  }
}
