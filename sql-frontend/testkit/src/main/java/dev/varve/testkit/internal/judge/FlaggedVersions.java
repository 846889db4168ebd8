package dev.varve.testkit.internal.judge;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.Keeps;
import dev.varve.testkit.internal.run.TargetTable.Mark;
import dev.varve.testkit.internal.run.TargetTable.SurrogateKey;
import dev.varve.testkit.internal.run.TargetTable.VersionNumber;
import dev.varve.testkit.internal.table.CellText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The laws of a type 2 table with no periods, whose current rows are right. Nothing says when its
 * old versions held, so they are judged by what each batch does to them.
 */
public final class FlaggedVersions {
  private final TargetTable target;
  private final boolean showsEveryStep;
  private final boolean hasCorrection;

  public FlaggedVersions(TargetTable target, Feed feed) {
    this.target = target;
    this.hasCorrection =
        feed.changes().stream().map(one -> List.of(one.key(), one.time())).distinct().count()
            < feed.changes().stream().distinct().count();
    this.showsEveryStep = !hasCorrection && Bookkeeping.showsEveryStep(target, feed);
  }

  /** Whether the values of every earlier row must still be in some row. */
  public boolean keepsValues() {
    return !hasCorrection;
  }

  /** Whether every earlier row must stay, and only a row that was current may be retired. */
  public boolean keepsRows() {
    return showsEveryStep;
  }

  /** The first fault, given the rows before and after the last batch. */
  Optional<Fault> judge(List<TargetRow> before, List<TargetRow> after) {
    Map<List<@Nullable Object>, List<TargetRow>> earlier = KeyHistory.byKey(versions(before));
    Map<List<@Nullable Object>, List<TargetRow>> later = KeyHistory.byKey(versions(after));
    return Sets.union(earlier.keySet(), later.keySet()).stream()
        .flatMap(
            key -> {
              List<TargetRow> old = earlier.getOrDefault(key, List.of());
              List<TargetRow> now = later.getOrDefault(key, List.of());
              String name = KeyHistory.nameOf(target, key);
              return lostVersion(name, old, now)
                  .or(() -> wrongRetirement(name, old, now))
                  .or(() -> wrongNumber(name, now))
                  .stream();
            })
        .findFirst();
  }

  private Optional<Fault> lostVersion(String name, List<TargetRow> old, List<TargetRow> now) {
    List<TargetRow> lost =
        keepsRows()
            ? without(old, now)
            : old.stream().filter(row -> keepsValues() && !hasValuesOf(row, now)).toList();
    return lost.stream()
        .findFirst()
        .map(row -> new Fault(about(row, name) + " is gone.", List.of(row), List.of()));
  }

  private Optional<Fault> wrongRetirement(String name, List<TargetRow> old, List<TargetRow> now) {
    if (!keepsRows()) {
      return Optional.empty();
    }
    List<TargetRow> current = new ArrayList<>(target.unretired(old));
    current.addAll(target.unretired(now));
    return without(retired(old), retired(now)).stream()
        .findFirst()
        .map(
            row ->
                new Fault(
                    about(row, name) + " is current again, in the place of a new one.",
                    List.of(),
                    target.unretired(now)))
        .or(
            () ->
                without(retired(now), retired(old)).stream()
                    .filter(row -> !hasValuesOf(row, current))
                    .findFirst()
                    .map(row -> Fault.in(about(row, name) + " is new, but not current.", row)));
  }

  /** No two versions share a number, and the current one has the highest. */
  private Optional<Fault> wrongNumber(String name, List<TargetRow> rows) {
    for (int place : placesOf(VersionNumber.class)) {
      List<TargetRow> sorted = new ArrayList<>(rows);
      sorted.sort(Comparator.comparing(row -> row.marks().get(place), CellText.ORDER));
      for (int i = 1; i < sorted.size(); i++) {
        TargetRow lower = sorted.get(i - 1);
        TargetRow higher = sorted.get(i);
        if (!target.isRetired(lower)
            || Objects.equals(lower.marks().get(place), higher.marks().get(place))) {
          String label = target.marks().get(place).column().label();
          return Optional.of(
              Fault.in(
                  "the " + label + " of " + name + " does not grow with each version.",
                  lower,
                  higher));
        }
      }
    }
    return Optional.empty();
  }

  private List<TargetRow> retired(List<TargetRow> rows) {
    return rows.stream().filter(target::isRetired).toList();
  }

  private static List<TargetRow> versions(List<TargetRow> rows) {
    return rows.stream().filter(row -> !row.tombstone()).toList();
  }

  /** Some rows, less one for each of the others that has the same values and surrogate key. */
  private List<TargetRow> without(List<TargetRow> rows, List<TargetRow> others) {
    Multiset<Object> taken = HashMultiset.create(Lists.transform(others, this::identity));
    List<TargetRow> left = new ArrayList<>();
    for (TargetRow row : rows) {
      if (!taken.remove(identity(row))) {
        left.add(row);
      }
    }
    return left;
  }

  private boolean hasValuesOf(TargetRow row, List<TargetRow> rows) {
    return rows.stream().anyMatch(one -> tracked(one).equals(tracked(row)));
  }

  private Object identity(TargetRow row) {
    List<@Nullable Object> cells = tracked(row);
    placesOf(SurrogateKey.class).forEach(place -> cells.add(row.marks().get(place)));
    return cells;
  }

  private List<@Nullable Object> tracked(TargetRow row) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (int i = 0; i < row.values().size(); i++) {
      if (target.values().get(i).keeps() == Keeps.HISTORY) {
        cells.add(row.values().get(i));
      }
    }
    return cells;
  }

  private List<Integer> placesOf(Class<? extends Mark> kind) {
    return IntStream.range(0, target.marks().size())
        .filter(place -> kind.isInstance(target.marks().get(place)))
        .boxed()
        .toList();
  }

  private String about(TargetRow row, String name) {
    return "the version of " + name + " with " + CellText.shownTogether(tracked(row));
  }
}
