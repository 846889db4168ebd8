package dev.varve.testkit.internal.search;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multiset;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.generate.FeedWalk;
import dev.varve.testkit.internal.run.Disturbance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts what the judged feeds really did, as opposed to what they were allowed to do. */
public final class Coverage {
  /** Something that any feed may do, and that some bugs need. */
  enum Coincidence {
    RETURN("a return to an old value"),
    SHARED_INSTANT("keys that share an instant"),
    JOINED_ALIKE("rows alike when joined as text");

    final String description;

    Coincidence(String description) {
      this.description = description;
    }
  }

  private final Multiset<Input> changesWith = EnumMultiset.create(Input.class);
  private final Multiset<Input> trialsWith = EnumMultiset.create(Input.class);
  private final Multiset<Coincidence> coincidences = EnumMultiset.create(Coincidence.class);

  private final FeedRules rules;
  private int trials;
  private int cutShort;
  private long batches;
  private long changes;

  Coverage(FeedRules rules) {
    this.rules = rules;
  }

  /** Counts a feed, of which only a prefix may have been judged. */
  void add(Feed feed, Feed judged, Disturbance disturbance) {
    List<Change> all = judged.changes();
    trials++;
    cutShort += judged.batches().size() < feed.batches().size() ? 1 : 0;
    batches += judged.batches().size();
    changes += all.size();
    List<Set<Input>> uses = FeedWalk.uses(judged, rules).orElseThrow();
    uses.forEach(changesWith::addAll);
    uses.stream().flatMap(Set::stream).distinct().forEach(trialsWith::add);
    if (disturbance.law() != null && !all.isEmpty()) {
      trialsWith.add(disturbance.law());
    }
    count(Coincidence.RETURN, hasReturn(all));
    count(Coincidence.SHARED_INSTANT, twoShare(all, Change::time, Change::key));
    count(
        Coincidence.JOINED_ALIKE,
        twoShare(all, change -> joined(change.key()), Change::key)
            || twoShare(
                all, change -> List.of(change.key(), joined(change.values())), Change::values));
  }

  Set<Input> inputs() {
    return trialsWith.elementSet();
  }

  /**
   * For each input and coincidence: its name, in how many trials it was, and in how many changes.
   */
  public List<List<String>> table() {
    List<List<String>> rows = new ArrayList<>();
    for (Input input : rules.inputs()) {
      if ((input == Input.BURSTS || input == Input.REPLAY) && rules.shape().clocked()) {
        continue; // These are tried apart from the trials.
      }
      String changed =
          Disturbance.LAWS.contains(input) ? "" : String.valueOf(changesWith.count(input));
      rows.add(List.of(input.toString(), String.valueOf(trialsWith.count(input)), changed));
    }
    for (Coincidence one : Coincidence.values()) {
      rows.add(List.of(one.description, String.valueOf(coincidences.count(one)), ""));
    }
    return rows;
  }

  public int trials() {
    return trials;
  }

  public int cutShort() {
    return cutShort;
  }

  public long batches() {
    return batches;
  }

  public long changes() {
    return changes;
  }

  private void count(Coincidence coincidence, boolean happened) {
    coincidences.add(coincidence, happened ? 1 : 0);
  }

  private static boolean hasReturn(List<Change> changes) {
    Multimap<List<Object>, List<@Nullable Object>> seen = HashMultimap.create();
    Map<List<Object>, List<@Nullable Object>> last = new HashMap<>();
    for (Change change : changes.stream().sorted(Comparator.comparing(Change::time)).toList()) {
      if (!change.deletion()) {
        boolean old = !seen.put(change.key(), change.values());
        if (!change.values().equals(last.put(change.key(), change.values())) && old) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether two changes agree in one respect and differ in another. */
  private static boolean twoShare(
      List<Change> changes, Function<Change, Object> same, Function<Change, Object> different) {
    Multimap<Object, Object> groups = HashMultimap.create();
    changes.forEach(change -> groups.put(same.apply(change), different.apply(change)));
    return groups.size() > groups.keySet().size();
  }

  private static String joined(List<? extends @Nullable Object> cells) {
    return cells.stream().map(cell -> Objects.toString(cell, "")).collect(joining());
  }
}
