package dev.propolis.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.KeyExchange;
import dev.propolis.internal.exec.Scratch;
import dev.propolis.internal.support.Problems;
import dev.propolis.internal.support.Wire;
import dev.propolis.spi.Runner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers many questions in one pass over the keys. A question that no bucket bears on has null.
 */
record Questionnaire(List<Question<?>> questions) implements Runner.Reducer, Runner.Merger {
  @Override
  public byte[] reduce(Iterator<byte[]> blocks, Runner.Machine machine) {
    return TaskOutput.stateOf(
        machine,
        output -> {
          Scratch scratch = output.workshop().newScratch();
          Map<String, KeyExchange> received = new HashMap<>();
          questions.stream()
              .flatMap(question -> question.sides().stream())
              .forEach(side ->
                  received.computeIfAbsent(
                      side.name(), name -> KeyExchange.receiving(side.shape(), scratch)));
          Question.@Nullable Answer[] answers = new Question.Answer[questions.size()];
          try {
            blocks.forEachRemaining(bytes -> {
              TaskOutput.Block block = TaskOutput.Block.of(bytes);
              Optional.ofNullable(received.get(block.name()))
                  .ifPresent(keys -> keys.receive(block.records()));
            });
          } catch (PropolisException e) {
            // A full disk costs the checks with keys, and not the table's others.
            Arrays.fill(answers, new Question.Answer(null, Problems.ofRule(e)));
            return Wire.write(answers);
          }
          for (int i = 0; i < answers.length; i++) {
            List<KeyExchange> sides =
                questions.get(i).sides().stream()
                    .map(side -> requireNonNull(received.get(side.name())))
                    .toList();
            answers[i] =
                sides.stream().allMatch(KeyExchange::isEmpty)
                    ? null
                    : questions.get(i).answerFrom(sides);
          }
          return Wire.write(answers);
        });
  }

  @Override
  public byte[] merge(List<byte[]> parts, Runner.Machine machine) {
    return Wire.write(combined(parts).toArray(Question.Answer[]::new));
  }

  List<Question.Answer> combined(List<byte[]> parts) {
    List<Question.Answer> totals =
        new ArrayList<>(Collections.nCopies(questions.size(), new Question.Answer(null, null)));
    for (byte[] part : parts) {
      Question.Answer[] answers = Wire.read(part, Question.Answer[].class);
      for (int i = 0; i < answers.length; i++) {
        if (answers[i] != null) {
          totals.set(i, questions.get(i).combine(totals.get(i), answers[i]));
        }
      }
    }
    return totals;
  }
}
