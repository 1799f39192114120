package dev.propolis.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.propolis.format.FormatException;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** The columns of a file, from the flattened tree in its footer. */
final class ParquetSchema {
  private static final int MAX_DEPTH = 200;

  private final WriterClock clock;
  private final List<Field> fields = new ArrayList<>();
  private final List<Node> columns = new ArrayList<>();
  private int leafCount;

  private record Tree(SchemaElement element, List<Tree> children) {
    boolean is(FieldRepetitionType repetition) {
      return element.getRepetition_type() == repetition;
    }

    /** Whether it is a group of one repeated child, as lists and maps are. */
    boolean wrapsRepeated() {
      return children.size() == 1 && children.get(0).is(FieldRepetitionType.REPEATED);
    }
  }

  ParquetSchema(List<SchemaElement> elements, WriterClock clock) throws FormatException {
    this.clock = clock;
    for (Tree column : tree(elements.iterator(), 0).children()) {
      Node node = field(column, 0, 0);
      columns.add(node);
      fields.add(new Field(column.element().getName(), node.type()));
    }
  }

  private static Tree tree(Iterator<SchemaElement> elements, int depth) throws FormatException {
    if (depth > MAX_DEPTH) {
      throw FormatException.unsupported("its schema is nested over " + MAX_DEPTH + " deep");
    }
    SchemaElement element = elements.next();
    List<Tree> children = new ArrayList<>();
    for (int i = 0; i < element.getNum_children(); i++) {
      children.add(tree(elements, depth + 1));
    }
    return new Tree(element, children);
  }

  /** A field under a parent with these levels. One that repeats by itself is a list. */
  private Node field(Tree tree, int definition, int repetition) {
    return tree.is(FieldRepetitionType.REPEATED)
        ? list(value(tree, definition + 1, repetition + 1), definition, repetition + 1)
        : value(tree, definition + (tree.is(FieldRepetitionType.OPTIONAL) ? 1 : 0), repetition);
  }

  /** One value of a field, whose own repetition is already in the levels. */
  private Node value(Tree tree, int definition, int repetition) {
    SchemaElement element = tree.element();
    if (tree.children().isEmpty()) {
      return new Leaf(
          leafCount++,
          requireNonNull(element.getType()),
          element.getType_length(),
          definition,
          repetition,
          Annotations.meaningOf(element, clock));
    }
    ConvertedType converted = element.getConverted_type();
    boolean isList =
        converted == ConvertedType.LIST
            || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
    boolean isMap =
        converted == ConvertedType.MAP
            || converted == ConvertedType.MAP_KEY_VALUE
            || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
    if (isList && tree.wrapsRepeated()) {
      Tree repeated = tree.children().get(0);
      Node item =
          isTheElement(repeated, element.getName())
              ? value(repeated, definition + 1, repetition + 1)
              : field(repeated.children().get(0), definition + 1, repetition + 1);
      return list(item, definition, repetition + 1);
    }
    if (isMap && tree.wrapsRepeated() && tree.children().get(0).children().size() == 2) {
      List<Node> pair = children(tree.children().get(0), definition + 1, repetition + 1);
      return new Node.Group(
          HiveType.map(pair.get(0).type(), pair.get(1).type()), pair, definition, repetition + 1);
    }
    List<Node> members = children(tree, definition, repetition);
    List<Field> named =
        IntStream.range(0, members.size())
            .mapToObj(
                i -> new Field(tree.children().get(i).element().getName(), members.get(i).type()))
            .toList();
    return new Node.Group(HiveType.struct(named), members, definition, repetition);
  }

  private List<Node> children(Tree group, int definition, int repetition) {
    List<Node> nodes = new ArrayList<>();
    group.children().forEach(child -> nodes.add(field(child, definition, repetition)));
    return nodes;
  }

  /** The format's rules for the older lists, which have no level between list and element. */
  private static boolean isTheElement(Tree repeated, String listName) {
    String name = repeated.element().getName();
    return repeated.children().size() != 1
        || repeated.wrapsRepeated()
        || name.equals("array")
        || name.equals(listName + "_tuple");
  }

  private static Node list(Node element, int definition, int repetition) {
    return new Node.Group(HiveType.array(element.type()), List.of(element), definition, repetition);
  }

  List<Field> fields() {
    return Collections.unmodifiableList(fields);
  }

  Node column(int field) {
    return columns.get(field);
  }

  int leafCount() {
    return leafCount;
  }
}
