package dev.propolis.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ColumnTest {
  @Test
  void typeIsSpelledAsHiveStoresIt() {
    assertThat(Column.parseAll("c STRUCT< Id : INT, `Date` : Array <DECIMAL(10, 2)> >"))
        .containsExactly(new Column("c", "struct<Id:int,`Date`:array<decimal(10,2)>>"));
  }

  @Test
  void quotedMemberKeepsItsName() {
    assertThat(Column.parseAll("c STRUCT<`Unit Price (net, EUR)` : INT>"))
        .containsExactly(new Column("c", "struct<`Unit Price (net, EUR)`:int>"));
  }

  @Test
  void onlyTheDecimalTypeGetsTheDefaultPrecision() {
    assertThat(new Column("c", "struct<`decimal places`:decimal>").parsedType())
        .hasToString("struct<`decimal places`:decimal(10,0)>");
  }
}
