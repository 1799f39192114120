package dev.propolis.internal.scan;

import dev.propolis.internal.exec.Several;
import dev.propolis.internal.exec.States;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks that share a pass. */
record Evaluators(List<Evaluator> all) {
  /** Reads what the checks need of other tables. */
  static Evaluators start(List<BoundCheck> checks) {
    return new Evaluators(checks.stream().map(Evaluator::start).toList());
  }

  States<Several> states() {
    return States.together(all.stream().<States<?>>map(Evaluator::states).toList());
  }

  private Stream<Evaluator.State> each(Several states) {
    return IntStream.range(0, all.size()).mapToObj(states::<Evaluator.State>get);
  }

  boolean mayShow(Several states, long position) {
    return each(states).anyMatch(state -> state.mayShow(position));
  }

  void judge(Several states, Map<String, Finding> findings) {
    each(states)
        .map(Evaluator.State::finding)
        .forEach(finding -> findings.put(finding.result().id(), finding));
  }
}
