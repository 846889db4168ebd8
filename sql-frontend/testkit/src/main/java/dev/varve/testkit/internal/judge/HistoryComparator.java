package dev.varve.testkit.internal.judge;

import static dev.varve.testkit.internal.table.CellText.shown;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.judge.KeyHistory.Span;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a target with what it should hold, by what the two say at each instant. So it makes no
 * difference whether equal neighbours are one row or two. Where versions start as they are loaded,
 * any reading of the clock during a batch's load stands for that batch.
 */
public final class HistoryComparator {
  private final TargetTable target;
  private final List<LoadWindow> windows;

  public HistoryComparator(Rig rig, List<LoadWindow> batches) {
    this.target = rig.target();
    this.windows = rig.usesLoadTime() ? batches : List.of();
  }

  /** The first fault, in the order of keys and times. */
  public Optional<Fault> judge(List<TargetRow> expected, List<TargetRow> actual) {
    SortedMap<List<@Nullable Object>, List<TargetRow>> wanted = KeyHistory.byKey(expected);
    SortedMap<List<@Nullable Object>, List<TargetRow>> found =
        KeyHistory.byKey(target.unretired(actual));
    wanted.keySet().forEach(key -> found.putIfAbsent(key, List.of()));
    Validity validity = target.validity();
    for (Map.Entry<List<@Nullable Object>, List<TargetRow>> rows : found.entrySet()) {
      List<@Nullable Object> key = rows.getKey();
      KeyHistory should = KeyHistory.of(target, key, wanted.getOrDefault(key, List.of()), false);
      KeyHistory does =
          KeyHistory.of(target, key, rows.getValue(), validity != null && validity.to() == null);
      Optional<Fault> fault =
          validity == null ? wrongRow(should, does) : wrongHistory(should, does, validity);
      if (fault.isPresent()) {
        return fault;
      }
    }
    return Optional.empty();
  }

  private Optional<Fault> wrongRow(KeyHistory should, KeyHistory does) {
    if (does.spans().size() > 1) {
      return Optional.of(
          new Fault(
              "%s has %s %s."
                  .formatted(
                      does.name(),
                      does.spans().size(),
                      target.closesRows() ? "current rows" : "rows"),
              List.of(),
              Lists.transform(does.spans(), Span::row)));
    }
    return difference("", should, does, LocalDateTime.MIN);
  }

  private Optional<Fault> wrongHistory(KeyHistory should, KeyHistory does, Validity validity) {
    return badPeriod(does, validity)
        .or(() -> badJoint(does))
        .or(() -> wrongValues(should, does.retimed(this::nominal)));
  }

  private static Optional<Fault> badPeriod(KeyHistory history, Validity validity) {
    for (Span span : history.spans()) {
      TargetRow row = span.row();
      String problem = null;
      if (row.from() == null) {
        problem = "has no time in " + validity.from() + ".";
      } else if (row.to() == null && validity.openEnd() != null) {
        problem =
            "has no time in %s, where an open row has %s."
                .formatted(validity.to(), shown(validity.openEnd()));
      } else if (row.to() != null && row.to().isBefore(row.from())) {
        problem =
            "starts at %s but ends before that, at %s."
                .formatted(shown(row.from()), shown(row.to()));
      } else if (span.end().equals(span.start()) && !row.tombstone()) {
        problem =
            validity.to() == null
                ? "starts at " + shown(row.from()) + ", and so does the next."
                : "starts and ends at " + shown(row.from()) + ", so its period is empty.";
      }
      if (problem != null) {
        return Optional.of(Fault.in("a row of " + history.name() + " " + problem, row));
      }
    }
    return Optional.empty();
  }

  /** An overlap, or a gap that is too short to be seen once times stand for their batches. */
  private Optional<Fault> badJoint(KeyHistory history) {
    for (int i = 1; i < history.spans().size(); i++) {
      Span earlier = history.spans().get(i - 1);
      Span later = history.spans().get(i);
      String problem = null;
      if (earlier.end().isAfter(later.start())) {
        problem = "overlap, from " + shown(later.start()) + ".";
      } else if (earlier.end().isBefore(later.start())
          && !later.row().tombstone()
          && nominal(earlier.end()).equals(nominal(later.start()))) {
        problem =
            "leave a gap, from %s to %s.".formatted(shown(earlier.end()), shown(later.start()));
      }
      if (problem != null) {
        return Optional.of(
            Fault.in("two rows of " + history.name() + " " + problem, earlier.row(), later.row()));
      }
    }
    return Optional.empty();
  }

  /** Both sides are constant between the instants at which either has a start or an end. */
  private Optional<Fault> wrongValues(KeyHistory should, KeyHistory does) {
    TreeSet<LocalDateTime> instants = new TreeSet<>();
    for (Span span : Iterables.concat(should.spans(), does.spans())) {
      instants.add(span.start());
      instants.add(span.end());
    }
    for (LocalDateTime instant : instants) {
      Optional<Fault> fault = difference("at %s, ", should, does, instant);
      if (fault.isPresent()) {
        return fault;
      }
    }
    return Optional.empty();
  }

  private Optional<Fault> difference(
      String when, KeyHistory should, KeyHistory does, LocalDateTime instant) {
    TargetRow wanted = should.at(instant);
    TargetRow found = does.at(instant);
    String sentence;
    if (wanted != null && found != null) {
      boolean deleted = !should.spans().get(should.spans().size() - 1).isOpen();
      int place = firstDifference(wanted, found, deleted);
      if (place < 0) {
        return Optional.empty();
      }
      sentence =
          "should have %s = %s, but has %s."
              .formatted(
                  target.values().get(place).column().label(),
                  shown(wanted.values().get(place)),
                  shown(found.values().get(place)));
    } else if (wanted != null) {
      sentence = "should exist, but has no row.";
    } else if (found != null) {
      sentence = "should not exist, but has a row.";
    } else {
      return Optional.empty();
    }
    return Optional.of(
        new Fault(
            when.formatted(shown(instant)) + does.name() + " " + sentence,
            Stream.ofNullable(wanted).toList(),
            Stream.ofNullable(found).toList()));
  }

  /** A deleted key has no latest value, so the columns that show one may hold any. */
  private int firstDifference(TargetRow wanted, TargetRow found, boolean deleted) {
    for (int i = 0; i < wanted.values().size(); i++) {
      boolean free = deleted && target.values().get(i).keeps() == TargetTable.Keeps.LATEST;
      if (!free && !Objects.equals(wanted.values().get(i), found.values().get(i))) {
        return i;
      }
    }
    return -1;
  }

  private LocalDateTime nominal(LocalDateTime time) {
    for (LoadWindow window : windows) {
      if (window.contains(time)) {
        return window.start();
      }
    }
    return time;
  }
}
