package dev.varve.testkit.internal.verify;

import dev.varve.testkit.internal.pipeline.TargetRow;
import java.util.List;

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
}
