package dev.varve.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.varve.engine.model.Options.Repeats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every script of three steps, over one key and three instants, against the naive model. */
class TinyDomainTest {
  private static final List<Long> INSTANTS = List.of(1L, 2L, 3L);
  private static final Item AX = new Item("a", "x");

  @Test
  void everyFeedOfPartialUpdates() {
    List<Step> steps = feed(AX, new Item("a", null), new Item(null, "y"));

    checkAllTriples(new Options(false, Repeats.MERGE_EQUAL, true), steps);
  }

  @Test
  void everyMixOfFeedAndDirectWrites() {
    List<Step> steps = feed(AX, new Item("a", "y"));
    for (long from : INSTANTS) {
      for (long to : List.of(2L, 3L, Row.OPEN)) {
        if (from < to) {
          steps.add(new Step.Put(0, from, to, AX));
          steps.add(new Step.Remove(0, from, to));
        }
      }
    }

    checkAllTriples(new Options(false, Repeats.MERGE_EQUAL_TIER, false), steps);
    checkAllTriples(new Options(true, Repeats.MERGE_EQUAL, false), steps);
  }

  private static List<Step> feed(Item... items) {
    List<Step> steps = new ArrayList<>();
    for (long at : INSTANTS) {
      for (Item item : Arrays.copyOf(items, items.length + 1)) {
        steps.add(new Step.Changes(List.of(new Fact(0, at, item, null))));
      }
      steps.add(new Step.Snapshot(at, Map.of()));
    }
    return steps;
  }

  /** The first step is run again at the end, to bring out what was remembered of it. */
  private static void checkAllTriples(Options options, List<Step> steps) {
    for (List<Step> triple : Lists.cartesianProduct(steps, steps, steps)) {
      Subject model = new NaiveHistory(options);
      Subject history = new JavaFace(options, 0);
      for (Step step : List.of(triple.get(0), triple.get(1), triple.get(2), triple.get(0))) {
        assertThat(List.of(step.tryOn(history), history.rows()))
            .as("%s in %s", step, triple)
            .isEqualTo(List.of(step.tryOn(model), model.rows()));
      }
    }
  }
}
