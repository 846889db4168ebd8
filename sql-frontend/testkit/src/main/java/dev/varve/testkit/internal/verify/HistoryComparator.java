package dev.varve.testkit.internal.verify;

import static dev.varve.testkit.internal.table.CellText.shown;
import static dev.varve.testkit.internal.table.CellText.shownTogether;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.pipeline.TargetRow;
import dev.varve.testkit.internal.pipeline.TargetSpec.Validity;
import dev.varve.testkit.internal.table.CellText;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a target with what it should hold, by what the two say at each instant. So it makes no
 * difference whether equal neighbours are one row or two.
 */
public final class HistoryComparator {
  private final Rig rig;
  private final @Nullable Validity validity;

  public HistoryComparator(Rig rig) {
    this.rig = rig;
    this.validity = rig.target().validity();
  }

  /** The first fault, in the order of keys and times. */
  public Optional<Fault> judge(List<TargetRow> expected, List<TargetRow> actual) {
    Map<List<@Nullable Object>, OneKey> keys = new TreeMap<>(CellText.ROW_ORDER);
    expected.forEach(row -> keys.computeIfAbsent(row.key(), OneKey::new).expected.add(row));
    actual.forEach(row -> keys.computeIfAbsent(row.key(), OneKey::new).actual.add(row));
    return keys.values().stream().flatMap(key -> key.fault().stream()).findFirst();
  }

  private final class OneKey {
    final List<@Nullable Object> key;
    final List<TargetRow> expected = new ArrayList<>();
    final List<TargetRow> actual = new ArrayList<>();

    OneKey(List<@Nullable Object> key) {
      this.key = key;
    }

    Optional<Fault> fault() {
      actual.sort(TargetRow.ORDER);
      Validity columns = validity;
      if (columns == null) {
        return actual.size() > 1
            ? Optional.of(new Fault(name() + " has " + actual.size() + " rows.", List.of(), actual))
            : difference("", first(expected), first(actual));
      }
      return badPeriod(columns)
          .or(this::overlap)
          .or(this::wrongValues)
          .or(() -> wrongFlag(columns));
    }

    private Optional<Fault> badPeriod(Validity columns) {
      for (TargetRow row : actual) {
        String problem = null;
        if (row.from() == null) {
          problem = "has no time in " + columns.from() + ".";
        } else if (row.to() == null && columns.openEnd() != null) {
          problem =
              "has no time in %s, where an open row has %s."
                  .formatted(columns.to(), shown(columns.openEnd()));
        } else if (end(row).equals(row.from())) {
          problem = "starts and ends at " + shown(row.from()) + ", so its period is empty.";
        } else if (end(row).isBefore(row.from())) {
          problem =
              "starts at %s but ends before that, at %s."
                  .formatted(shown(row.from()), shown(row.to()));
        }
        if (problem != null) {
          return Optional.of(Fault.in("a row of " + name() + " " + problem, row));
        }
      }
      return Optional.empty();
    }

    private Optional<Fault> overlap() {
      for (int i = 1; i < actual.size(); i++) {
        TargetRow earlier = actual.get(i - 1);
        TargetRow later = actual.get(i);
        if (end(earlier).isAfter(start(later))) {
          String sentence = "two rows of " + name() + " overlap, from " + shown(later.from()) + ".";
          return Optional.of(Fault.in(sentence, earlier, later));
        }
      }
      return Optional.empty();
    }

    /** Both sides are constant between the instants at which either has a start or an end. */
    private Optional<Fault> wrongValues() {
      NavigableMap<LocalDateTime, TargetRow> wanted = byStart(expected);
      NavigableMap<LocalDateTime, TargetRow> found = byStart(actual);
      TreeSet<LocalDateTime> instants = new TreeSet<>();
      for (List<TargetRow> rows : List.of(expected, actual)) {
        rows.forEach(row -> instants.addAll(List.of(start(row), end(row))));
      }
      for (LocalDateTime instant : instants) {
        TargetRow should = at(wanted, instant);
        TargetRow does = at(found, instant);
        if (!Objects.equals(valuesOf(should), valuesOf(does))) {
          boolean afterAllChanges =
              !instant.isBefore(rig.rules().times().horizon()) && !wanted.containsKey(instant);
          return afterAllChanges && !actual.isEmpty()
              ? Optional.of(strangeEnd(actual.get(actual.size() - 1)))
              : difference("at " + shown(instant) + ", ", should, does);
        }
      }
      return Optional.empty();
    }

    private Fault strangeEnd(TargetRow last) {
      return Fault.in(
          "the last row of "
              + name()
              + " ends at "
              + shown(last.to())
              + ". If that is how an open row ends, give it as target.open_end.",
          last);
    }

    private Optional<Fault> wrongFlag(Validity columns) {
      for (TargetRow row : actual) {
        boolean open = Objects.equals(row.to(), columns.openEnd());
        if (columns.isCurrent() != null
            && !row.tombstone()
            && !Objects.equals(row.current(), open)) {
          return Optional.of(
              Fault.in(
                  "%s%s has %s = %s."
                      .formatted(
                          open ? "the open row of " : "a closed row of ",
                          name(),
                          columns.isCurrent(),
                          shown(row.current())),
                  row));
        }
      }
      return Optional.empty();
    }

    private Optional<Fault> difference(
        String when, @Nullable TargetRow should, @Nullable TargetRow does) {
      if (Objects.equals(valuesOf(should), valuesOf(does))) {
        return Optional.empty();
      }
      String sentence;
      if (should == null || valuesOf(does) == null) {
        sentence =
            should == null ? "should not exist, but has a row." : "should exist, but has no row.";
      } else {
        List<@Nullable Object> found = requireNonNull(valuesOf(does));
        int column =
            IntStream.range(0, found.size())
                .filter(i -> !Objects.equals(should.values().get(i), found.get(i)))
                .findFirst()
                .orElseThrow();
        sentence =
            "should have %s = %s, but has %s."
                .formatted(
                    rig.target().judged().get(column).label(),
                    shown(should.values().get(column)),
                    shown(found.get(column)));
      }
      return Optional.of(new Fault(when + name() + " " + sentence, listOf(should), listOf(does)));
    }

    private String name() {
      return (key.size() == 1 ? rig.source().key().get(0).label() : "key")
          + " "
          + shownTogether(key);
    }
  }

  private static NavigableMap<LocalDateTime, TargetRow> byStart(List<TargetRow> rows) {
    NavigableMap<LocalDateTime, TargetRow> sorted = new TreeMap<>();
    rows.forEach(row -> sorted.put(start(row), row));
    return sorted;
  }

  private static @Nullable TargetRow at(
      NavigableMap<LocalDateTime, TargetRow> rows, LocalDateTime instant) {
    Map.Entry<LocalDateTime, TargetRow> last = rows.floorEntry(instant);
    return last == null || !end(last.getValue()).isAfter(instant) ? null : last.getValue();
  }

  /** Null if the key does not exist. */
  private static @Nullable List<@Nullable Object> valuesOf(@Nullable TargetRow row) {
    return row == null || row.tombstone() ? null : row.values();
  }

  private static LocalDateTime start(TargetRow row) {
    return requireNonNull(row.from());
  }

  private static LocalDateTime end(TargetRow row) {
    return requireNonNullElse(row.to(), LocalDateTime.MAX);
  }

  private static @Nullable TargetRow first(List<TargetRow> rows) {
    return rows.isEmpty() ? null : rows.get(0);
  }

  private static List<TargetRow> listOf(@Nullable TargetRow row) {
    return row == null ? List.of() : List.of(row);
  }
}
