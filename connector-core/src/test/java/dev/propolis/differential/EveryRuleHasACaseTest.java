package dev.propolis.differential;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.check.Check;
import dev.propolis.internal.rules.BuiltInRules;
import dev.propolis.internal.scan.RuleType;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EveryRuleHasACaseTest {
  @Test
  void noBuiltInRuleIsUntested() {
    Stream<Check> tested =
        Stream.of(
                RulesAgainstDuckDbTest.CASES.stream().map(RulesAgainstDuckDbTest.Case::check),
                WholeTableRulesAgainstDuckDbTest.cases(Twins.ORC).stream().map(Expected::check),
                KeyedRulesAgainstDuckDbTest.cases(Twins.ORC).stream().map(Expected::check),
                TextRulesTest.CASES.stream().map(TextRulesTest.Case::check),
                HandMadeTablesTest.CASES.stream().map(HandMadeTablesTest.Case::check))
            .flatMap(Function.identity());

    assertThat(tested.map(Check::rule).collect(toSet()))
        .containsAll(BuiltInRules.ALL.stream().map(RuleType::id).toList());
  }
}
