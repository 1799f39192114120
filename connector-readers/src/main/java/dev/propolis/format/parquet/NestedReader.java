package dev.propolis.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.ListColumn;
import dev.propolis.batch.MapColumn;
import dev.propolis.batch.StructColumn;
import dev.propolis.format.FormatException;
import dev.propolis.format.parquet.LeafRows.Entries;
import dev.propolis.type.HiveType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Puts a struct, array or map column together from the levels of its leaves. */
final class NestedReader implements ColumnReader {
  private final Node root;
  private final Map<Integer, LeafRows> leaves;
  private final Map<Integer, Entries> entries = new HashMap<>();

  /** Which entries begin a slot of a node: a row, or an element of the nearest list around it. */
  private record Slots(int definition, int repetition) {
    static final Slots ROWS = new Slots(0, 0);

    int[] in(Entries leaf) {
      return IntStream.range(0, leaf.size()).filter(entry -> beginsAt(leaf, entry)).toArray();
    }

    boolean beginsAt(Entries leaf, int entry) {
      return leaf.repetitions[entry] <= repetition && leaf.definitions[entry] >= definition;
    }
  }

  /** Takes a reader for each leaf, by the leaf's index. */
  NestedReader(Node root, Map<Integer, LeafRows> leaves) {
    this.root = root;
    this.leaves = leaves;
  }

  @Override
  public int available() throws IOException {
    int rows = Batch.MAX_ROWS;
    for (LeafRows leaf : leaves.values()) {
      rows = Math.min(rows, leaf.available());
    }
    return rows;
  }

  @Override
  public Column read(int rows) throws FormatException {
    leaves.forEach((index, leaf) -> entries.put(index, leaf.read(rows)));
    return assemble(root, Slots.ROWS, rows);
  }

  private Column assemble(Node node, Slots slots, int size) throws FormatException {
    Entries first = requireNonNull(entries.get(node.leaves().findFirst().orElseThrow().index()));
    int[] begins = slots.in(first);
    if (begins.length != size) {
      throw FormatException.corrupt("the parts of a nested column do not agree");
    }
    if (!(node instanceof Node.Group group)) {
      return first.values.select(begins, size);
    }
    boolean[] nulls = new boolean[size];
    for (int slot = 0; slot < size; slot++) {
      nulls[slot] = first.definitions[begins[slot]] < group.definition();
    }
    if (group.type().kind() == HiveType.Kind.STRUCT) {
      return new StructColumn(group.type(), children(group, slots, size), size, nulls);
    }

    Slots elements = new Slots(group.definition() + 1, group.repetition());
    int[] starts = new int[size];
    int[] lengths = new int[size];
    int count = 0;
    for (int slot = 0; slot < size; slot++) {
      starts[slot] = count;
      for (int entry = begins[slot];
          entry < (slot + 1 < size ? begins[slot + 1] : first.size());
          entry++) {
        count += elements.beginsAt(first, entry) ? 1 : 0;
      }
      lengths[slot] = count - starts[slot];
    }
    List<ListColumn> lists =
        children(group, elements, count).stream()
            .map(child -> new ListColumn(child, starts, lengths, size, nulls))
            .toList();
    return lists.size() == 1 ? lists.get(0) : new MapColumn(lists.get(0), lists.get(1));
  }

  private List<Column> children(Node.Group group, Slots slots, int size) throws FormatException {
    List<Column> columns = new ArrayList<>();
    for (Node child : group.children()) {
      columns.add(assemble(child, slots, size));
    }
    return columns;
  }
}
