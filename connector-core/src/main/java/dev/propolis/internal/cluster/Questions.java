package dev.propolis.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.propolis.internal.exec.HoldsKeys;
import dev.propolis.internal.exec.KeyExchange;
import dev.propolis.internal.exec.Reduction;
import dev.propolis.internal.support.Problems;
import dev.propolis.internal.support.Wire;
import dev.propolis.spi.Runner;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Puts the rules' questions about keys to the cluster.
 *
 * <p>Each check, group and partition has questions of its own, and a job for each would take for
 * ever. So all judges are tried first: one that asks something new is stopped, and its question is
 * noted. One job answers all that were noted, and the stopped judges are tried again.
 */
final class Questions implements KeyExchange.Remote {
  private final Jobs jobs;
  private final Map<Integer, Fold> folds = new HashMap<>();
  private final Map<KeyExchange, Question.Side> sides = new HashMap<>();
  private final Map<Question<?>, Question.Answer> answers = new HashMap<>();
  private final Set<Question<?>> noted = new LinkedHashSet<>();
  private final List<Runnable> judges = new ArrayList<>();
  private boolean isTrying;
  private int nextFold;

  private record Fold(Runner.Folded blocks, Runnable afterUse) {}

  private static final class Unanswered extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unanswered() {
      super(null, null, false, false);
    }
  }

  Questions(Jobs jobs) {
    this.jobs = jobs;
  }

  /** The number that {@link #add} will give. */
  int nextFold() {
    return nextFold;
  }

  void add(Runner.Folded blocks, Runnable afterUse) {
    folds.put(nextFold++, new Fold(blocks, afterUse));
  }

  /** Tells a state that its keys were shipped under this name, and takes note of its judges. */
  void locate(Object state, int fold, String name) {
    HoldsKeys.visit(
        state,
        name,
        new HoldsKeys.Visitor() {
          @Override
          public void exchange(String part, KeyExchange keys) {
            sides.put(keys, new Question.Side(fold, part, keys.shape()));
            keys.findOn(Questions.this);
          }

          @Override
          public void judge(Runnable step) {
            judges.add(step);
          }
        });
  }

  /** Has all that the judges will ask answered. */
  void settle() {
    while (!judges.isEmpty()) {
      judges.removeIf(this::getsThrough);
      answerNoted();
    }
  }

  private boolean getsThrough(Runnable judge) {
    isTrying = true;
    try {
      judge.run();
      return true;
    } catch (Unanswered e) {
      return false;
    } catch (RuntimeException e) {
      // Unless this ends the run, the check will meet it again when it is judged in earnest.
      Problems.ofRule(e);
      return true;
    } finally {
      isTrying = false;
    }
  }

  @Override
  public <T extends Serializable> T reduce(List<KeyExchange> exchanges, Reduction<T> reduction) {
    Question<T> question =
        new Question<>(
            exchanges.stream().map(keys -> sides.computeIfAbsent(keys, this::upload)).toList(),
            reduction);
    if (!answers.containsKey(question)) {
      // One that cannot be sent must fail by itself, and not with all the others.
      Wire.write(reduction);
      noted.add(question);
      if (isTrying) {
        throw new Unanswered();
      }
      answerNoted();
    }
    return question.valueOf(requireNonNull(answers.get(question)));
  }

  private void answerNoted() {
    if (noted.isEmpty()) {
      return;
    }
    Questionnaire all = new Questionnaire(List.copyOf(noted));
    noted.clear();
    List<Fold> used =
        all.questions().stream()
            .flatMap(question -> question.sides().stream())
            .map(Question.Side::fold)
            .distinct()
            .map(fold -> requireNonNull(folds.get(fold)))
            .toList();
    byte[] reply = jobs.reduce("Judge keys", used.stream().map(Fold::blocks).toList(), all, all);
    used.forEach(fold -> fold.afterUse().run());
    List<Question.Answer> given = all.combined(List.of(reply));
    IntStream.range(0, given.size())
        .forEach(i -> answers.put(all.questions().get(i), given.get(i)));
  }

  /** For the keys of a reference that came through HiveServer2, and so to this machine. */
  private Question.Side upload(KeyExchange keys) {
    Question.Side side = new Question.Side(nextFold, nextFold + ":", keys.shape());
    List<byte[]> inputs = UploadTask.inputs(keys, jobs.workers().allowance().memoryBytes());
    add(jobs.scatter("Send keys", inputs, new UploadTask(side.name())), () -> {});
    return side;
  }

  /** Lets go of a fold's keys, and of what was found out about them. */
  void forget(int fold) {
    requireNonNull(folds.remove(fold)).blocks().close();
    sides.values().removeIf(side -> side.fold() == fold);
    answers
        .keySet()
        .removeIf(question -> question.sides().stream().anyMatch(side -> side.fold() == fold));
  }

  void close() {
    folds.values().forEach(fold -> fold.blocks().close());
  }
}
