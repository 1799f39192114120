package dev.propolis.internal.rules;

import dev.propolis.error.ErrorCode;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.expr.Operand;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Brings the two sides of a comparison to one type, more strictly than Hive does. */
final class CommonTypes {
  private CommonTypes() {}

  /** For each of two tables, its fields in the types in which they compare. */
  static List<List<RowKey>> keys(
      CheckView check, String property, List<Field> ours, List<Field> theirs) {
    List<List<RowKey>> sides = List.of(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < ours.size(); i++) {
      List<Field> pair = List.of(ours.get(i), theirs.get(i));
      boolean alike = pair.get(0).type().equals(pair.get(1).type());
      HiveType common =
          alike
              ? pair.get(0).type()
              : of(check, property, Operand.of(pair.get(0)), Operand.of(pair.get(1)));
      for (int side = 0; side < 2; side++) {
        sides
            .get(side)
            .add(
                alike
                    ? RowKey.of(List.of(pair.get(side)))
                    : RowKey.of(Operand.of(pair.get(side)).castTo(common)));
      }
    }
    return sides;
  }

  /**
   * The type in which two values compare, unless values that differ could be equal or NULL in it.
   */
  static HiveType of(CheckView check, String property, Operand left, Operand right) {
    if (left.type().isNested() || right.type().isNested()) {
      throw check.error(
          property, ErrorCode.TYPE_MISMATCH, "Cannot compare " + left + " with " + right + ".");
    }
    HiveType common = check.at(property, () -> Operand.commonType(left, right));
    boolean mixesText = left.type().isText() != right.type().isText();
    boolean overflows =
        common.kind() == HiveType.Kind.DECIMAL
            && Stream.of(left.type(), right.type())
                .anyMatch(
                    type -> type.precision() - type.scale() > common.precision() - common.scale());
    if (mixesText
        && Stream.of(left.type(), right.type())
            .anyMatch(type -> type.isInteger() || type.equals(HiveType.DATE))) {
      // As doubles, long ids that differ would be equal.
      return HiveType.STRING;
    }
    if (mixesText || (overflows && property.startsWith("field"))) {
      throw check.error(
          property,
          ErrorCode.TYPE_MISMATCH,
          "Cannot compare "
              + left
              + " with "
              + right
              + " exactly. Give both one type, in a view if need be.");
    }
    return common;
  }
}
