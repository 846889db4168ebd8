package dev.varve.testkit.internal.judge;

import dev.varve.testkit.internal.run.TargetRow;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a target.
 *
 * @param expected the rows that it should hold and that the sentence is about
 * @param actual the rows that it does hold and that the sentence is about
 */
public record Fault(String sentence, List<TargetRow> expected, List<TargetRow> actual) {
  static Fault in(String sentence, TargetRow... actual) {
    return new Fault(sentence, List.of(), List.of(actual));
  }

  /** The key that it is about; empty for an error of the step. */
  public Optional<List<@Nullable Object>> key() {
    return Stream.concat(actual.stream(), expected.stream()).findFirst().map(TargetRow::key);
  }
}
