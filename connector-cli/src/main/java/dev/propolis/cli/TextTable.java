package dev.propolis.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aligned columns under a header. A title that starts with {@code >} aligns to the right. */
final class TextTable {
  /** A longer cell is printed whole, but does not widen its column for the other rows. */
  private static final int MAX_WIDTH = 48;

  private final List<String> titles;
  private final int[] widths;
  private final List<List<String>> rows = new ArrayList<>();

  TextTable(String... titles) {
    this.titles = List.of(titles);
    this.widths = new int[titles.length];
    add(Stream.of(titles).map(title -> title.replaceFirst("^>", "")).toArray());
  }

  /** Adds a row, in which null is an empty cell. */
  void add(@Nullable Object... cells) {
    List<String> row = new ArrayList<>();
    for (int i = 0; i < cells.length; i++) {
      String cell = Console.escaped(Objects.toString(cells[i], ""));
      widths[i] = Math.max(widths[i], Math.min(MAX_WIDTH, width(cell)));
      row.add(cell);
    }
    rows.add(row);
  }

  /** Prints the rows that have not been printed yet. */
  void flush(Console console) {
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int i = 0; i < row.size(); i++) {
        String padding = " ".repeat(Math.max(0, widths[i] - width(row.get(i))));
        line.add(titles.get(i).startsWith(">") ? padding + row.get(i) : row.get(i) + padding);
      }
      console.line(line.toString().stripTrailing());
    }
    rows.clear();
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
