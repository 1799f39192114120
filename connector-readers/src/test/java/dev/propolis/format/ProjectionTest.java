package dev.propolis.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.batch.Batch;
import dev.propolis.batch.ConstantColumn;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProjectionTest {
  private final DataFile file = new OneRowFile(true, List.of("a", "b"));

  private Projection project(List<Field> fields) throws FormatException {
    return new Projection(
        file,
        new Projection.Request(
            fields,
            Map.of("a", 0, "b", 1, "added", 2),
            Map.of("key", ConstantColumn.of(HiveType.STRING, "k", 0)),
            ColumnMatching.BY_NAME_IN_ANY_CASE,
            Dialect.PARQUET),
        warning -> {});
  }

  @Test
  void givesStoredConvertedAbsentAndPartitionColumns() throws IOException {
    List<Field> fields =
        List.of(
            new Field("b", HiveType.BIGINT),
            new Field("added", HiveType.DATE),
            new Field("key", HiveType.STRING),
            new Field("a", HiveType.INT));
    try (Projection.BatchReader reader =
        project(fields).read(new MemoryFile(new byte[0]), file.sections().get(0), 70)) {
      Batch batch = reader.next();
      assertThat(fields).map(field -> batch.column(field).get(0)).containsExactly(1L, null, "k", 0);
      assertThat(batch.position(0)).isEqualTo(70);
      assertThat(reader.next()).isNull();
    }
  }

  @Test
  void skipsToAPositionInTheTable() throws IOException {
    try (Projection.BatchReader reader =
        project(List.of()).read(new MemoryFile(new byte[0]), file.sections().get(0), 70)) {
      reader.skipTo(71);
      assertThat(reader.next()).isNull();
    }
  }

  @Test
  void refusesAnUnknownChangeOfType() {
    assertThatThrownBy(() -> project(List.of(new Field("a", HiveType.DATE))))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining("a is int in the file and date in the table");
  }

  @Test
  void warnsOfAMemberThatOnlyItsLetterCaseHides() throws FormatException {
    List<String> warnings = new ArrayList<>();
    Evolution orc = new Evolution(Dialect.ORC, warnings::add);
    HiveType written = HiveType.parse("struct<zipCode:int>");

    assertThat(orc.findMember("address", written, "city")).isEqualTo(Evolution.ABSENT);
    assertThat(orc.findMember("address", written, "zipcode")).isEqualTo(Evolution.ABSENT);
    assertThat(warnings).singleElement().asString().contains("address.zipcode");
  }
}
