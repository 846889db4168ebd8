package dev.varve.testkit.internal.generate;

import static dev.varve.testkit.feed.Input.BURSTS;
import static dev.varve.testkit.feed.Input.CORRECTIONS;
import static dev.varve.testkit.feed.Input.DELETES;
import static dev.varve.testkit.feed.Input.LATE;
import static dev.varve.testkit.feed.Input.NULLS;
import static dev.varve.testkit.feed.Input.REPEATS;
import static dev.varve.testkit.feed.Input.REPLAY;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.FeedRules.Times;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class FeedGeneratorTest {
  private static final LocalDateTime ORIGIN = LocalDateTime.of(2026, 1, 1, 0, 0);
  private static final ResultColumn TEXT = new ResultColumn("T", Kind.TEXT, "VARCHAR", 5, 0);
  private static final ResultColumn NUMBER = new ResultColumn("N", Kind.NUMBER, "NUMBER", 4, 1);
  private static final Set<Input> ALL =
      EnumSet.of(LATE, REPLAY, BURSTS, REPEATS, NULLS, DELETES, CORRECTIONS);

  private final Random random = new Random(1);

  @Test
  void feedsAndTheirShrinksUseJustTheAllowedInputs() {
    for (Set<Input> allowed : Sets.powerSet(ALL)) {
      FeedRules rules = rules(allowed, false, null);
      Set<Input> seen = EnumSet.noneOf(Input.class);
      for (int i = 0; i < 20; i++) {
        seen.addAll(naiveInputs(feed(rules, i)));
      }
      Shrinks.of(new FeedGenerator(rules).feed(4, random), rules)
          .forEach(simpler -> seen.addAll(naiveInputs(simpler)));

      assertThat(seen).isEqualTo(allowed);
    }
  }

  @Test
  void noChangeIsLaterThanTheLimitAndSomeAreJustThatLate() {
    Duration limit = Duration.ofHours(5);
    List<Duration> latenesses = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      LocalDateTime clock = ORIGIN;
      for (List<Change> batch : feed(rules(ALL, false, limit), i).batches()) {
        for (Change change : batch) {
          clock = change.time().isAfter(clock) ? change.time() : clock;
        }
        for (Change change : batch) {
          latenesses.add(Duration.between(change.time(), clock));
        }
      }
    }

    assertThat(Collections.max(latenesses)).isEqualTo(limit);
  }

  @Test
  void anUpsertHappensAtOneInstantAndDeletesOnlyWhatExists() {
    FeedRules rules = rules(Set.of(REPEATS, NULLS, DELETES), true, null);
    for (int i = 0; i < 200; i++) {
      Set<List<Object>> live = new HashSet<>();
      for (List<Change> batch : feed(rules, i).batches()) {
        assertThat(batch).extracting(Change::time).containsOnly(batch.get(0).time());
        for (Change change : batch) {
          assertThat(live.remove(change.key()) || !change.deletion()).isTrue();
          if (!change.deletion()) {
            live.add(change.key());
          }
        }
      }
    }
  }

  @Test
  void valuesFitTheirColumns() {
    Vocabulary vocabulary =
        Vocabulary.of("x = 'gold' OR x = 'platinum' OR n > 250 OR n > 7000 -- 'note'");

    assertThat(Domains.forAttribute(TEXT, TEXT, vocabulary).values())
        .contains("gold", "", "a ")
        .doesNotContain("platinum", "note");
    assertThat(Domains.forAttribute(NUMBER, NUMBER, vocabulary).values())
        .extracting(Object::toString)
        .contains("249", "250", "251", "1.1")
        .doesNotContain("7000", "1.11");
  }

  @Test
  void tellsWordsFromMarkers() {
    Vocabulary vocabulary =
        Vocabulary.of("NVL(a, '<null>') || '|' || NVL(b, 'n/a') || NVL(c1, -99)");

    assertThat(vocabulary.words()).containsExactly("n/a", "98", "99", "100");
    assertThat(vocabulary.markers()).containsExactly("<null>", "|", "-99");
  }

  private Feed feed(FeedRules rules, int number) {
    FeedGenerator generator = new FeedGenerator(rules);
    if (number % 50 == 1 && rules.inputs().contains(LATE)) {
      return generator.shuffle(random);
    }
    return number % 10 == 0 ? generator.crowd(number, random) : generator.feed(10, random);
  }

  private static FeedRules rules(Set<Input> inputs, boolean upsert, Duration maxLateness) {
    return new FeedRules(
        List.of(
            Domains.forKey(TEXT, TEXT, Vocabulary.of("")),
            Domains.forKey(NUMBER, NUMBER, Vocabulary.of(""))),
        List.of(Domains.forAttribute(TEXT, TEXT, Vocabulary.of(""))),
        List.of(0),
        inputs,
        new FeedRules.Shape(
            List.of(new FeedRules.Part("feed", 0, 1, true, false)),
            upsert,
            false,
            false,
            false,
            false,
            false),
        new Times(
            ORIGIN,
            ORIGIN.plusYears(10),
            Duration.ofMillis(1),
            maxLateness,
            Duration.ofDays(1000),
            List.of()),
        Set.of());
  }

  /** The definitions of the inputs, applied to each change and everything before it. */
  private static Set<Input> naiveInputs(Feed feed) {
    Set<Input> inputs = EnumSet.noneOf(Input.class);
    List<Change> before = new ArrayList<>();
    for (List<Change> batch : feed.batches()) {
      note(inputs, BURSTS, batch.stream().map(Change::key).distinct().count() < batch.size());
      for (Change change : batch) {
        boolean replay = before.contains(change);
        note(inputs, REPLAY, replay);
        note(
            inputs,
            LATE,
            !replay && before.stream().anyMatch(old -> old.time().isAfter(change.time())));
        note(inputs, NULLS, change.values().contains(null));
        note(inputs, DELETES, change.deletion());
        note(inputs, CORRECTIONS, before.stream().anyMatch(old -> clash(old, change)));
        assertThat(batch.stream().noneMatch(other -> clash(other, change))).isTrue();
        before.add(change);
        TreeMap<LocalDateTime, Object> states = new TreeMap<>();
        before.stream()
            .filter(old -> old.key().equals(change.key()))
            .forEach(old -> states.put(old.time(), old.deletion() ? "gone" : old.values()));
        List<Object> inOrder = List.copyOf(states.values());
        for (int i = 1; i < inOrder.size(); i++) {
          note(inputs, REPEATS, inOrder.get(i).equals(inOrder.get(i - 1)));
        }
      }
    }
    return inputs;
  }

  private static boolean clash(Change one, Change other) {
    return one.key().equals(other.key()) && one.time().equals(other.time()) && !one.equals(other);
  }

  private static void note(Set<Input> inputs, Input input, boolean used) {
    if (used) {
      inputs.add(input);
    }
  }
}
