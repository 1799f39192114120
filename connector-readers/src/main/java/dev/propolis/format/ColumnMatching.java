package dev.propolis.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** How a table's columns are found in a file. A column that is not found is NULL. */
public enum ColumnMatching {
  BY_NAME_IN_ANY_CASE,
  BY_EXACT_NAME,
  BY_POSITION,
  /** By position, with a warning where the names say otherwise. */
  BY_POSITION_OR_WARN,
  /** Only where name and position lead to the same column; anything else is an error. */
  WHERE_BOTH_AGREE;

  static final int ABSENT = -1;

  /**
   * The index in the file of the table's column with this name and position, or {@link #ABSENT}.
   */
  int find(FileNames file, String name, int position, Consumer<String> warnings)
      throws FormatException {
    int byPosition = position < file.count() ? position : ABSENT;
    if (this == BY_POSITION || !file.areReal()) {
      return byPosition;
    }
    if (this == BY_NAME_IN_ANY_CASE) {
      return file.findInAnyCase(name);
    }
    if (this == BY_EXACT_NAME) {
      return file.findExactly(name);
    }
    boolean agree =
        byPosition == ABSENT
            ? !file.hasInAnyCase(name)
            : file.name(byPosition).equalsIgnoreCase(name);
    if (!agree) {
      String finding =
          "column "
              + name
              + " of the table is "
              + (byPosition == ABSENT
                  ? "past the file's last column"
                  : "named " + file.name(byPosition) + " in the file");
      if (this == WHERE_BOTH_AGREE) {
        throw FormatException.mismatch(
            finding
                + ". Set orcColumnMatching (--orc-column-matching) to position if HiveServer2 has orc.force.positional.evolution=true, and to name if not");
      }
      warnings.accept(
          finding
              + ". It is matched by position, as Hive 4 does by default; orcColumnMatching (--orc-column-matching) changes that");
    }
    return byPosition;
  }

  /** The column names of one file, indexed so that wide tables match in linear time. */
  static final class FileNames {
    private final DataFile file;
    private final Map<String, List<Integer>> byLowerCase = new HashMap<>();

    FileNames(DataFile file) {
      this.file = file;
      for (int i = 0; i < count(); i++) {
        byLowerCase
            .computeIfAbsent(name(i).toLowerCase(Locale.ROOT), unused -> new ArrayList<>())
            .add(i);
      }
    }

    private boolean areReal() {
      return file.hasNames();
    }

    private int count() {
      return file.fields().size();
    }

    private String name(int index) {
      return file.fields().get(index).name();
    }

    private List<Integer> candidates(String name) {
      return byLowerCase.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
    }

    private boolean hasInAnyCase(String name) {
      return !candidates(name).isEmpty();
    }

    private int findExactly(String name) {
      return candidates(name).stream().filter(i -> name(i).equals(name)).findFirst().orElse(ABSENT);
    }

    private int findInAnyCase(String name) throws FormatException {
      List<Integer> found = candidates(name);
      if (found.size() > 1) {
        throw FormatException.mismatch(
            "it has "
                + found.size()
                + " columns named "
                + name
                + " but for letter case. Rewrite it with distinct names");
      }
      return found.isEmpty() ? ABSENT : found.get(0);
    }
  }
}
