package dev.propolis.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(MetastoreExtension.class)
class BadRowsTest {
  static Stream<Arguments> misfits() {
    return Stream.of(
        arguments("boolean", 1),
        arguments("tinyint", 128),
        arguments("int", 1.5),
        arguments("int", "1"),
        arguments("bigint", BigInteger.ONE.shiftLeft(63)),
        arguments("float", 1e300),
        arguments("decimal(4,2)", "100"),
        arguments("decimal(4,2)", "1.001"),
        arguments("decimal", "0.5"),
        arguments("varchar(2)", "abc"),
        arguments("string", 1),
        arguments("date", "2026-02-30"),
        arguments("date", LocalDate.MAX),
        arguments("timestamp", "noon"),
        arguments("array<int>", List.of("x")),
        arguments("map<int,int>", Collections.singletonMap(null, 1)),
        arguments("map<decimal(4,2),int>", Map.of("1.5", 1, "1.50", 2)),
        arguments("struct<a:int,b:int>", List.of(1)));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void misfitNamesItsColumn(String type, Object value, TestDatabase db) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> db.table("t", "c " + type).row(value).create())
        .withMessageStartingWith("Column c of type " + type);
  }

  @Test
  void wrongWidthListsTheColumns(TestDatabase db) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> db.table("t", "id int").partitionedBy("day string").row(1).create())
        .withMessage("A row has 1 values, but needs 2: [id, day]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "id int,", "a array<int, b int"})
  void malformedColumnsAreRefused(String columns, TestDatabase db) {
    assertThatIllegalArgumentException().isThrownBy(() -> db.table("t", columns));
  }

  @ParameterizedTest
  @EnumSource
  void lateBadRowLeavesNoTableAndNoFile(TableFormat format, TestDatabase db) throws TException {
    TableBuilder table =
        db.table("t", "id int")
            .storedAs(format)
            .rows(IntStream.range(0, 2_000).mapToObj(id -> new Object[] {id}).toList())
            .row("bad");

    assertThatIllegalArgumentException().isThrownBy(table::create);
    assertThat(new Catalog(db).tables()).isEmpty();
    assertThat(db.directory().resolve("t")).isEmptyDirectory();
  }

  @Test
  void errorFromTheRowsLeavesNoFile(TestDatabase db) {
    AssertionError failure = new AssertionError("no more rows");
    TableBuilder table =
        db.table("t", "id int")
            .row(1)
            .rows(() -> {
              throw failure;
            });

    assertThatThrownBy(table::create).isSameAs(failure);
    assertThat(db.directory().resolve("t")).isEmptyDirectory();
  }
}
