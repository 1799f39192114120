package dev.propolis.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** The top-level columns of a file, from the flattened tree in its footer. */
final class ParquetSchema {
  private static final HiveType NESTED = HiveType.other("a nested type");

  private final List<Field> fields = new ArrayList<>();
  private final Map<Integer, Leaf> leafByField = new HashMap<>();
  private final int leafCount;

  ParquetSchema(List<SchemaElement> elements, WriterClock clock) {
    Iterator<SchemaElement> tree = elements.iterator();
    int columnCount = tree.next().getNum_children();
    int leaves = 0;
    for (int field = 0; field < columnCount; field++) {
      SchemaElement element = tree.next();
      if (isLeaf(element) && element.getRepetition_type() != FieldRepetitionType.REPEATED) {
        Leaf leaf =
            new Leaf(
                leaves,
                element.getType(),
                element.getType_length(),
                element.getRepetition_type() == FieldRepetitionType.OPTIONAL,
                Annotations.meaningOf(element, clock));
        leafByField.put(field, leaf);
        fields.add(new Field(element.getName(), leaf.meaning().type()));
      } else {
        fields.add(new Field(element.getName(), NESTED));
      }
      leaves += countLeaves(element, tree);
    }
    leafCount = leaves;
  }

  private static boolean isLeaf(SchemaElement element) {
    return element.isSetType() && element.getNum_children() == 0;
  }

  /** Consumes an element's descendants. */
  private static int countLeaves(SchemaElement root, Iterator<SchemaElement> tree) {
    int leaves = isLeaf(root) ? 1 : 0;
    for (long pending = root.getNum_children(); pending > 0; pending--) {
      SchemaElement element = tree.next();
      leaves += isLeaf(element) ? 1 : 0;
      pending += element.getNum_children();
    }
    return leaves;
  }

  List<Field> fields() {
    return Collections.unmodifiableList(fields);
  }

  Leaf leaf(int field) {
    return requireNonNull(leafByField.get(field), "not a scalar column");
  }

  int leafCount() {
    return leafCount;
  }
}
