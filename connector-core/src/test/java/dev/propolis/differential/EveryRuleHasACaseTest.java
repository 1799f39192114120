package dev.propolis.differential;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.check.Check;
import dev.propolis.internal.rules.BuiltInRules;
import dev.propolis.internal.scan.RuleType;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EveryRuleHasACaseTest {
  private static final Set<String> IN_HISTORY_RULES_TEST =
      Set.of("metric", "volumetric", "freshness", "metricAnomaly", "distributionDrift");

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

    assertThat(
            Stream.concat(tested.map(Check::rule), IN_HISTORY_RULES_TEST.stream()).collect(toSet()))
        .containsAll(BuiltInRules.ALL.stream().map(RuleType::id).toList());
  }
}
