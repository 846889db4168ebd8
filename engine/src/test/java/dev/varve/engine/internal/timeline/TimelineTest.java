package dev.varve.engine.internal.timeline;

import static dev.varve.engine.internal.timeline.Mark.REPEAT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimelineTest {
  private record Entry(long instant, int mark) {}

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, 0.9999})
  void behavesLikeAListAndLeavesRetiredStatesAlone(double repeatRate) {
    Random random = new Random(1);
    Timeline line = Timeline.empty();
    List<Entry> model = new ArrayList<>();
    int tallest = 0;
    for (int round = 0; round < 20; round++) {
      Timeline retired = line;
      List<Entry> retiredModel = List.copyOf(model);
      Object owner = new Object();
      for (int edit = 0; edit < 1500; edit++) {
        int mark = Mark.of(edit, random.nextDouble() < repeatRate ? REPEAT : 0);
        line = edit(line, model, mark, owner, random);
      }
      if (round % 7 == 6) {
        int from = random.nextInt(model.size() / 2);
        int to = from + random.nextInt(model.size() / 2);
        line = line.remove(from, to, owner);
        model.subList(from, to).clear();
      }

      assertThat(entries(retired)).isEqualTo(retiredModel);
      assertThat(entries(line)).isEqualTo(model);
      checkStructure(line);
      checkSearches(line, model, random);
      tallest = Math.max(tallest, line.height());
    }
    assertThat(tallest).isEqualTo(2);
  }

  @Test
  void aLateInsertIntoAMillionCopiesOnePathAndIsFoundWithoutReadingTheRest() {
    Timeline before = Timeline.empty();
    Object loader = new Object();
    for (int i = 0; i < 1_000_000; i++) {
      before = before.insert(i, 2L * i, Mark.of(i, 0), loader);
    }

    Timeline after = before.insert(300_001, 600_001, Mark.of(-7, 0), new Object());

    Set<Timeline> copied = nodes(after);
    copied.removeAll(nodes(before));
    assertThat(copied).hasSize(before.height() + 1);
    List<List<Integer>> candidates = new ArrayList<>();
    VersionDiff.between(before, after, (i, j) -> candidates.add(List.of(i, j)));
    assertThat(candidates)
        .containsExactly(List.of(300_000, 300_000), List.of(VersionDiff.NONE, 300_001));
    assertThat(before.matchingRun(0, after, 0)).isGreaterThan(100_000);
  }

  @Test
  void forksOfManyKeysShareWhatTheyDoNotTouch() {
    Timelines first = new Timelines();
    first.add(3, 10, Mark.of(0, 0));
    first.add(70, 10, Mark.of(1, 0));
    Timelines second = first.fork();
    second.add(70, 20, Mark.of(2, 0));
    second.add(1_000_000, 10, Mark.of(3, 0));

    List<List<Integer>> changed = new ArrayList<>();
    second.compare(first, (key, old, now) -> changed.add(List.of(key, old.size(), now.size())));

    assertThat(changed).containsExactly(List.of(70, 1, 2), List.of(1_000_000, 0, 1));
    assertThat(first.get(1_000_000).isEmpty()).isTrue();
    assertThat(second.entryCount()).isEqualTo(4);
  }

  private static Timeline edit(
      Timeline line, List<Entry> model, int mark, Object owner, Random random) {
    int kind = model.size() < 4 ? 0 : random.nextInt(10);
    if (kind < 8) {
      long instant = random.nextLong(-1L << 40, 1L << 40);
      int index = line.ceiling(instant);
      model.add(index, new Entry(instant, mark));
      return line.insert(index, instant, mark, owner);
    }
    int index = random.nextInt(model.size() - 3);
    if (kind == 8) {
      model.set(index, new Entry(model.get(index).instant(), mark));
      return line.replace(index, mark, owner);
    }
    int to = index + random.nextInt(4);
    model.subList(index, to).clear();
    return line.remove(index, to, owner);
  }

  private static void checkSearches(Timeline line, List<Entry> model, Random random) {
    assertThat(model).isSortedAccordingTo((a, b) -> Long.compare(a.instant(), b.instant()));
    assertThat(line.floor(model.get(0).instant() - 1)).isEqualTo(-1);
    for (int probe = 0; probe < 100; probe++) {
      int index = random.nextInt(model.size());
      int next = index;
      while (next < model.size() && Mark.is(model.get(next).mark(), REPEAT)) {
        next++;
      }
      int last = index;
      while (last >= 0 && Mark.is(model.get(last).mark(), REPEAT)) {
        last--;
      }
      long instant = model.get(index).instant();
      assertThat(List.of(line.floor(instant - 1), line.floor(instant), line.floor(instant + 1)))
          .containsExactly(index - 1, index, index);
      assertThat(line.nextStart(index)).isEqualTo(next);
      assertThat(line.lastStart(index)).isEqualTo(last);
    }
  }

  private static void checkStructure(Timeline node) {
    assertThat(node.repeats)
        .isEqualTo(
            IntStream.range(0, node.size).filter(i -> Mark.is(node.mark(i), REPEAT)).count());
    if (node instanceof Branch branch) {
      int offset = 0;
      for (Timeline child : branch.children) {
        assertThat(child.height()).isEqualTo(branch.height() - 1);
        assertThat(branch.floor(child.instant(0))).isEqualTo(offset);
        checkStructure(child);
        offset += child.size;
      }
      assertThat(branch.size).isEqualTo(offset);
    } else {
      assertThat(node.size).isBetween(1, Chunk.MAX_SIZE);
    }
  }

  private static List<Entry> entries(Timeline line) {
    return IntStream.range(0, line.size())
        .mapToObj(index -> new Entry(line.instant(index), line.mark(index)))
        .toList();
  }

  private static Set<Timeline> nodes(Timeline root) {
    Set<Timeline> nodes = Collections.newSetFromMap(new IdentityHashMap<>());
    nodes.add(root);
    if (root instanceof Branch branch) {
      for (Timeline child : branch.children) {
        nodes.addAll(nodes(child));
      }
    }
    return nodes;
  }
}
