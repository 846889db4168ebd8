package dev.varve.engine.model;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The rules, written for clarity. It stores every observation, even each absence from a snapshot,
 * and derives all versions afresh when asked. It does not combine direct writes with inheriting.
 */
final class NaiveHistory implements Subject {
  /** What a script has exercised. */
  enum Event {
    LATE,
    REPLAY,
    TIE_BROKEN,
    CONFLICT,
    HIDDEN_REPEAT,
    DELETION,
    INHERITED,
    OVERRULED_REPLAY
  }

  /** All that is known about one key at one instant. */
  private static final class Point {
    Fact holder;
    boolean written;
    boolean pinned;
    final List<Fact> observed = new ArrayList<>();
    final List<Fact> overruled = new ArrayList<>();

    void write(Fact fact) {
      overruled.addAll(observed);
      observed.clear();
      holder = fact;
      written = true;
    }

    /** What a new observation has to beat. */
    long rank() {
      return written
          ? overruled.stream().mapToLong(Fact::rank).max().orElse(Long.MIN_VALUE)
          : holder.rank();
    }
  }

  final Set<Event> events = EnumSet.noneOf(Event.class);

  private final Options options;
  private final List<NavigableMap<Long, Point>> keys = new ArrayList<>();

  NaiveHistory(Options options) {
    this.options = options;
    IntStream.range(0, Scripts.KEYS).forEach(key -> keys.add(new TreeMap<>()));
  }

  /** The most observations in force for one key. */
  long depth() {
    return keys.stream()
        .mapToLong(points -> points.values().stream().filter(p -> p.holder != null).count())
        .max()
        .orElseThrow();
  }

  @Override
  public void apply(List<Fact> facts) {
    Map<Point, Fact> winners = new HashMap<>();
    facts.stream()
        .collect(groupingBy(fact -> point(fact.key(), fact.at())))
        .forEach((point, rivals) -> winners.put(point, winner(point, rivals)));
    for (Fact fact : facts) {
      note(Event.LATE, keys.get(fact.key()).lastKey() > fact.at());
      note(Event.DELETION, fact.item() == null);
      point(fact.key(), fact.at()).observed.add(fact);
    }
    winners.forEach(
        (point, winner) -> {
          if (winner != null && point.written && agree(winner, point.holder)) {
            point.overruled.add(winner);
          } else if (winner != null) {
            point.holder = winner;
            point.written = false;
          }
        });
  }

  /** The one of a statement's observations that counts, or null. */
  private Fact winner(Point point, List<Fact> rivals) {
    note(Event.OVERRULED_REPLAY, rivals.stream().anyMatch(point.overruled::contains));
    note(Event.REPLAY, rivals.stream().anyMatch(point.observed::contains));
    List<Fact> fresh =
        rivals.stream()
            .filter(fact -> !point.overruled.contains(fact))
            .filter(fact -> point.overruled.stream().allMatch(old -> old.rank() <= fact.rank()))
            .filter(fact -> point.holder == null || point.rank() <= fact.rank())
            .toList();
    long top = fresh.stream().mapToLong(Fact::rank).max().orElse(0);
    List<Fact> best = fresh.stream().filter(fact -> fact.rank() == top).distinct().toList();
    note(Event.TIE_BROKEN, rivals.stream().anyMatch(fact -> fact.rank() < top));
    if (best.isEmpty()) {
      return null;
    }
    boolean tied = point.holder != null && point.rank() == top && !agree(best.get(0), point.holder);
    if (best.size() > 1 || (tied && !options.lastTieWins())) {
      events.add(Event.CONFLICT);
      throw new Refused();
    }
    return best.get(0);
  }

  @Override
  public void applySnapshot(long at, Map<Integer, Item> contents) {
    apply(
        IntStream.range(0, Scripts.KEYS)
            .mapToObj(key -> new Fact(key, at, contents.get(key), null))
            .toList());
  }

  @Override
  public void put(int key, long from, long to, Item item) {
    for (Row row : rows()) {
      if (row.overlaps(key, from, to) && row.from() < from) {
        keepShowing(row, from);
      }
    }
    if (to != Row.OPEN) {
      Point end = point(key, to);
      if (end.holder == null) {
        Point last = lastBefore(key, to);
        end.write(new Fact(key, to, last == null ? null : last.holder.item(), null));
      }
      end.pinned = true;
    }
    for (Point point : keys.get(key).subMap(from, to).values()) {
      point.write(null);
      point.written = false;
      point.pinned = false;
    }
    point(key, from).write(new Fact(key, from, item, null));
    point(key, from).pinned = true;
  }

  /** The part of a split row that lies before the cut keeps the row's untracked values. */
  private void keepShowing(Row row, long cut) {
    Point last = lastBefore(row.key(), cut);
    if (!last.holder.item().equals(row.item())) {
      last.write(new Fact(row.key(), last.holder.at(), row.item(), null));
    }
  }

  @Override
  public void update(int key, long from, long to, UnaryOperator<Item> change) {
    for (Row row : rows()) {
      if (row.overlaps(key, from, to)) {
        put(key, Math.max(from, row.from()), Math.min(to, row.to()), change.apply(row.item()));
      }
    }
  }

  @Override
  public void remove(int key, long from, long to) {
    update(key, from, to, item -> null);
  }

  @Override
  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (NavigableMap<Long, Point> points : keys) {
      Row open = null;
      for (Point point : points.values()) {
        if (point.holder != null) {
          open = advance(open, point, rows);
        }
      }
      if (open != null) {
        rows.add(open);
      }
    }
    return rows;
  }

  /** The row that is open after the point. One that ends there is added to {@code closed}. */
  private Row advance(Row open, Point point, List<Row> closed) {
    Fact fact = point.holder;
    Item item = fact.item();
    if (item != null && open != null && options.inherits()) {
      item = item.filledFrom(open.item());
      note(Event.INHERITED, !item.equals(fact.item()));
    }
    if (item != null && open != null && !point.pinned && repeats(open.item(), item)) {
      events.add(Event.HIDDEN_REPEAT);
      return new Row(open.key(), open.from(), Row.OPEN, item);
    }
    if (open != null) {
      closed.add(new Row(open.key(), open.from(), fact.at(), open.item()));
    }
    return item == null ? null : new Row(fact.key(), fact.at(), Row.OPEN, item);
  }

  private boolean repeats(Item previous, Item item) {
    return switch (options.repeats()) {
      case MERGE_EQUAL -> previous.equals(item);
      case MERGE_EQUAL_TIER -> Objects.equals(previous.tier(), item.tier());
      case KEEP -> false;
    };
  }

  private Point point(int key, long at) {
    return keys.get(key).computeIfAbsent(at, unused -> new Point());
  }

  private Point lastBefore(int key, long at) {
    return keys.get(key).headMap(at, false).descendingMap().values().stream()
        .filter(point -> point.holder != null)
        .findFirst()
        .orElse(null);
  }

  private void note(Event event, boolean happened) {
    if (happened) {
      events.add(event);
    }
  }

  private static boolean agree(Fact fact, Fact other) {
    return Objects.equals(fact.item(), other.item());
  }
}
