package dev.varve.testkit.internal.judge;

import static dev.varve.testkit.internal.table.CellText.shown;

import com.google.common.collect.Lists;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.judge.KeyHistory.Span;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.CurrentFlag;
import dev.varve.testkit.internal.run.TargetTable.Keeps;
import dev.varve.testkit.internal.run.TargetTable.Mark;
import dev.varve.testkit.internal.run.TargetTable.PreviousValue;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.run.TargetTable.SurrogateKey;
import dev.varve.testkit.internal.run.TargetTable.VersionNumber;
import dev.varve.testkit.internal.table.CellText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The laws of the columns that keep a history's books: flags, version numbers, surrogate keys and
 * previous values. They need no reference, only a target whose periods and values are right.
 */
final class Bookkeeping {
  private final TargetTable target;
  private final Feed feed;
  private final List<TargetRow> rows;
  private final List<KeyHistory> histories = new ArrayList<>();

  /** The rows are the target's after the feed. */
  Bookkeeping(TargetTable target, Feed feed, List<TargetRow> rows) {
    this.feed = feed;
    this.target = target;
    this.rows = rows;
    Validity validity = target.validity();
    if (!target.marks().isEmpty()) {
      boolean endless = validity != null && validity.to() == null;
      KeyHistory.byKey(rows)
          .forEach((key, own) -> histories.add(KeyHistory.of(target, key, own, endless)));
    }
  }

  /** The first fault, given the rows before the last batch. */
  Optional<Fault> judge(List<TargetRow> before) {
    if (target.versionFlag().isPresent()) {
      return IntStream.range(0, target.marks().size())
          .filter(place -> target.marks().get(place) instanceof SurrogateKey)
          .mapToObj(this::sharedKey)
          .flatMap(Optional::stream)
          .findFirst()
          .or(() -> new FlaggedVersions(target, feed).judge(before, rows));
    }
    for (int place = 0; place < target.marks().size(); place++) {
      Mark mark = target.marks().get(place);
      int cell = place;
      Optional<Fault> fault =
          mark instanceof SurrogateKey
              ? sharedKey(cell).or(() -> changedKey(cell, before))
              : histories.stream()
                  .flatMap(one -> judge(mark, cell, one, before).stream())
                  .findFirst();
      if (fault.isPresent()) {
        return fault;
      }
    }
    return Optional.empty();
  }

  private Optional<Fault> judge(Mark mark, int place, KeyHistory history, List<TargetRow> before) {
    if (mark instanceof CurrentFlag flag) {
      return wrongFlag(flag, place, history);
    }
    return mark instanceof PreviousValue previous
        ? wrongPreviousValue(previous, place, history, before)
        : wrongNumber((VersionNumber) mark, place, history);
  }

  private static Optional<Fault> wrongFlag(CurrentFlag flag, int place, KeyHistory history) {
    for (Span span : history.spans()) {
      Object cell = span.row().marks().get(place);
      if (!span.row().tombstone() && !flag.says(cell).equals(Optional.of(span.isOpen()))) {
        return Optional.of(
            Fault.in(
                "%s row of %s has %s = %s."
                    .formatted(
                        span.isOpen() ? "the open" : "a closed",
                        history.name(),
                        flag.column().label(),
                        shown(cell)),
                span.row()));
      }
    }
    return Optional.empty();
  }

  private Optional<Fault> wrongNumber(VersionNumber mark, int place, KeyHistory history) {
    Span earlier = null;
    for (Span span : history.spans()) {
      if (span.row().tombstone()) {
        continue;
      }
      Object number = span.row().marks().get(place);
      if (earlier == null
          && mark.first() != null
          && CellText.ORDER.compare(mark.first(), number) != 0) {
        return Optional.of(
            Fault.in(
                "the first version of %s has %s = %s, not %s."
                    .formatted(history.name(), label(place), shown(number), shown(mark.first())),
                span.row()));
      } else if (earlier != null) {
        Object last = earlier.row().marks().get(place);
        if (!follows(number, last, mark.isDense() && earlier.end().equals(span.start()))) {
          return Optional.of(
              Fault.in(
                  "a version of %s has %s = %s, after one with %s."
                      .formatted(history.name(), label(place), shown(number), shown(last)),
                  earlier.row(),
                  span.row()));
        }
      }
      earlier = span;
    }
    return Optional.empty();
  }

  private static boolean follows(@Nullable Object number, @Nullable Object last, boolean directly) {
    return number instanceof BigDecimal later
        && last instanceof BigDecimal earlier
        && (directly
            ? later.compareTo(earlier.add(BigDecimal.ONE)) == 0
            : later.compareTo(earlier) > 0);
  }

  /**
   * It may be the last other value, or the value in the row before. After a gap it may be any. In a
   * type 1 table the row before is the key's row before the batch, if anything in it has changed.
   */
  private Optional<Fault> wrongPreviousValue(
      PreviousValue mark, int place, KeyHistory history, List<TargetRow> before) {
    int of = Lists.transform(target.values(), Shown::column).indexOf(mark.of());
    boolean overwrites = target.periods() == null;
    for (int i = 0; i < history.spans().size(); i++) {
      Span span = history.spans().get(i);
      TargetRow row = span.row();
      TargetRow earlier = null;
      if (overwrites && showsEveryStep(target, feed)) {
        earlier = before.stream().filter(old -> old.key().equals(row.key())).findAny().orElse(null);
      } else if (i > 0 && history.spans().get(i - 1).end().equals(span.start())) {
        earlier = history.spans().get(i - 1).row();
      }
      if (earlier == null || earlier.tombstone() || row.tombstone()) {
        continue;
      }
      Object cell = row.marks().get(place);
      Object kept = earlier.marks().get(place);
      Object old = mark.column().kind().cellIfAny(earlier.values().get(of));
      if (Objects.equals(earlier.values().get(of), row.values().get(of))
          && Objects.equals(cell, kept)) {
        continue;
      }
      String start = "a row of %s has %s = %s".formatted(history.name(), label(place), shown(cell));
      if (overwrites && earlier.values().equals(row.values())) {
        return Optional.of(
            Fault.in(
                "%s in place of %s, but no value has changed.".formatted(start, shown(kept)), row));
      } else if (!Objects.equals(cell, old)) {
        return Optional.of(
            Fault.in(
                "%s, but %s was %s before.".formatted(start, mark.of().label(), shown(old)), row));
      }
    }
    return Optional.empty();
  }

  /**
   * Whether the last batch holds at most one change of each key, which is the newest or a replay.
   * Otherwise a type 1 table never shows the value that came before a key's latest.
   */
  static boolean showsEveryStep(TargetTable target, Feed feed) {
    // With several sources, a change's key ends with its table.
    Function<Change, List<Object>> key =
        change -> change.key().stream().limit(target.key().size()).toList();
    List<Change> last = feed.batches().get(feed.batches().size() - 1);
    List<Change> earlier = feed.changes().subList(0, feed.changes().size() - last.size());
    return last.stream().map(key).distinct().count() == last.size()
        && last.stream()
            .allMatch(
                change ->
                    earlier.contains(change)
                        || earlier.stream()
                            .filter(old -> key.apply(old).equals(key.apply(change)))
                            .allMatch(old -> old.time().isBefore(change.time())));
  }

  private Optional<Fault> sharedKey(int place) {
    Map<@Nullable Object, TargetRow> holders = new HashMap<>();
    for (TargetRow row : rows) {
      Object key = row.marks().get(place);
      TargetRow other = holders.put(key, row);
      if (other != null) {
        return Optional.of(
            Fault.in(
                "two rows share the surrogate key " + label(place) + " = " + shown(key) + ".",
                other,
                row));
      }
    }
    return Optional.empty();
  }

  private Optional<Fault> changedKey(int place, List<TargetRow> before) {
    Map<Object, TargetRow> earlier = new HashMap<>();
    before.forEach(row -> earlier.put(identity(row), row));
    for (TargetRow row : rows) {
      TargetRow old = earlier.get(identity(row));
      if (old != null
          && !Objects.equals(old.marks().get(place), row.marks().get(place))
          && !isNoLongerFirst(old, place)) {
        return Optional.of(
            Fault.in(
                "a version of %s lives on, but its surrogate key %s went from %s to %s."
                    .formatted(
                        KeyHistory.nameOf(target, row.key()),
                        label(place),
                        shown(old.marks().get(place)),
                        shown(row.marks().get(place))),
                row));
      }
    }
    return Optional.empty();
  }

  /** Whether a late change has taken over the fixed first start, and the row lives on after it. */
  private boolean isNoLongerFirst(TargetRow old, int place) {
    Validity validity = target.validity();
    return validity != null
        && validity.firstStart() != null
        && validity.firstStart().equals(old.from())
        && rows.stream()
            .anyMatch(
                row ->
                    row.key().equals(old.key())
                        && row.values().equals(old.values())
                        && Objects.equals(row.marks().get(place), old.marks().get(place)));
  }

  /** What makes a row the same version as before. In a type 1 table that is its key. */
  private Object identity(TargetRow row) {
    List<@Nullable Object> parts = new ArrayList<>(row.key());
    parts.add(row.from());
    parts.add(row.tombstone());
    for (int i = 0; i < row.values().size() && target.periods() != null; i++) {
      parts.add(target.values().get(i).keeps() == Keeps.HISTORY ? row.values().get(i) : null);
    }
    return parts;
  }

  private String label(int place) {
    return target.marks().get(place).column().label();
  }
}
