package dev.propolis.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ColumnMatchingTest {
  private final List<String> warnings = new ArrayList<>();

  private int find(ColumnMatching matching, String name, int position) throws FormatException {
    return matching.find(
        new ColumnMatching.FileNames(new OneRowFile(true, List.of("ID", "b", "x", "X"))),
        name,
        position,
        warnings::add);
  }

  @ParameterizedTest
  @CsvSource({
    "BY_NAME_IN_ANY_CASE,id,1,0,0",
    "BY_NAME_IN_ANY_CASE,z,0,-1,0",
    "BY_EXACT_NAME,id,0,-1,0",
    "BY_EXACT_NAME,x,0,2,0",
    "BY_POSITION,id,1,1,0",
    "BY_POSITION,id,4,-1,0",
    "BY_POSITION_OR_WARN,id,0,0,0",
    "BY_POSITION_OR_WARN,id,1,1,1",
    "WHERE_BOTH_AGREE,b,1,1,0",
    "WHERE_BOTH_AGREE,z,4,-1,0"
  })
  void finds(ColumnMatching matching, String name, int position, int index, int warned)
      throws FormatException {
    assertThat(find(matching, name, position)).isEqualTo(index);
    assertThat(warnings).hasSize(warned);
  }

  @ParameterizedTest
  @CsvSource({"BY_NAME_IN_ANY_CASE,x,2", "WHERE_BOTH_AGREE,b,0", "WHERE_BOTH_AGREE,b,4"})
  void refusesToGuess(ColumnMatching matching, String name, int position) {
    assertThatThrownBy(() -> find(matching, name, position)).isInstanceOf(FormatException.class);
  }

  @ParameterizedTest
  @EnumSource
  void matchesNumberedColumnsByPosition(ColumnMatching matching) throws FormatException {
    var names = new ColumnMatching.FileNames(new OneRowFile(false, List.of("_col0", "_col1")));
    assertThat(matching.find(names, "b", 1, warnings::add)).isEqualTo(1);
    assertThat(warnings).isEmpty();
  }
}
