package dev.varve.testkit.feed;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Changes in the order of their delivery. A pipeline runs once after each batch.
 *
 * @param batches none of which is empty
 */
public record Feed(List<List<Change>> batches) {
  public Feed {
    batches = batches.stream().map(List::copyOf).toList();
    if (batches.contains(List.<Change>of())) {
      throw new IllegalArgumentException("A batch must hold a change: " + batches);
    }
  }

  /** The changes of all batches. */
  public List<Change> changes() {
    return batches.stream().flatMap(List::stream).toList();
  }

  /** This feed and one more batch. */
  public Feed then(List<Change> batch) {
    return new Feed(Stream.concat(batches.stream(), Stream.of(batch)).toList());
  }

  @Override
  public String toString() {
    StringJoiner lines = new StringJoiner("\n");
    for (int batch = 0; batch < batches.size(); batch++) {
      for (Change change : batches.get(batch)) {
        lines.add("batch " + (batch + 1) + ": " + change);
      }
    }
    return lines.toString();
  }
}
