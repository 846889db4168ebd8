package dev.varve.sql.internal.statement.dml;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A history table as one would keep it on squared paper: a square for each key and instant, which
 * holds what was said there. Keys and instants are small numbers. Rows are worked out afresh at
 * every reading, and a snapshot simply deletes every possible key that it lacks. It does not know
 * how direct writes meet tie-breaks or ignored nulls.
 */
final class PaperHistory {
  static final int KEYS = 3;

  /** The instant after the last, which stands for an open end. */
  static final int END = 12;

  record Rules(boolean lastWins, boolean keepsRepeats, boolean tracksNote, boolean ignoresNulls) {}

  record Value(@Nullable String tier, @Nullable String note) {}

  /** An observation; a deletion if it has no value. */
  record Seen(int key, int time, @Nullable Value value, int rank) {}

  record Row(int key, int from, int to, Value value) {
    Row during(int start, int end) {
      return new Row(key, Math.max(from, start), Math.min(to, end), value);
    }
  }

  /** The statement must fail. */
  static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /**
   * @param written whether a direct write said it, rather than a feed
   * @param pinned whether a direct write starts or ends here, so that a row does too
   */
  private record Square(@Nullable Value value, int rank, boolean written, boolean pinned) {}

  private final Rules rules;
  private final @Nullable Square[][] squares = new Square[KEYS][END];
  private final Set<Seen> observed = new HashSet<>();
  private final Set<Seen> overruled = new HashSet<>();

  PaperHistory(Rules rules) {
    this.rules = rules;
  }

  PaperHistory copy() {
    PaperHistory copy = new PaperHistory(rules);
    Arrays.setAll(copy.squares, key -> squares[key].clone());
    copy.observed.addAll(observed);
    copy.overruled.addAll(overruled);
    return copy;
  }

  void observe(List<Seen> statement) {
    List<Seen> fresh = new ArrayList<>(statement);
    fresh.removeAll(overruled);
    fresh.sort(Comparator.comparingInt(Seen::rank).reversed());
    observed.addAll(fresh);
    boolean[][] settled = new boolean[KEYS][END];
    for (Seen seen : fresh) {
      Square old = squares[seen.key][seen.time];
      boolean differs = old != null && !Objects.equals(old.value, seen.value);
      boolean tied = differs && seen.rank == old.rank;
      if (tied && (!rules.lastWins || settled[seen.key][seen.time])) {
        throw new Refused();
      }
      if (old == null || tied || seen.rank > old.rank) {
        squares[seen.key][seen.time] =
            new Square(seen.value, seen.rank, false, old != null && old.pinned);
      } else if (old.written) {
        overruled.add(seen);
      }
      settled[seen.key][seen.time] = true;
    }
  }

  /** Takes periods out of rows, then puts rows into the gaps. */
  void write(List<Row> removed, List<Row> added) {
    for (Row row : removed) {
      overwrite(row.key, row.from, row.to, null);
    }
    for (Row row : added) {
      if (row.from >= row.to || !rowsDuring(row.key, row.from, row.to).isEmpty()) {
        throw new Refused();
      }
      overwrite(row.key, row.from, row.to, row.value);
    }
  }

  private void overwrite(int key, int from, int to, @Nullable Value value) {
    @Nullable Square[] line = squares[key];
    for (Row cut : rowsDuring(key, from, from)) {
      // What is left of the row before the write goes on showing its latest note.
      int last = from - 1;
      while (line[last] == null) {
        last--;
      }
      Square old = line[last];
      if (!cut.value.equals(old.value)) {
        overrule(key, last, last + 1);
        line[last] = new Square(cut.value, 0, true, old.pinned);
      }
    }
    if (to < END) {
      Square old = line[to];
      line[to] = new Square(valuesOf(key)[to], 0, old == null || old.written, true);
    }
    overrule(key, from, to);
    Arrays.fill(line, from, to, null);
    line[from] = new Square(value, 0, true, true);
  }

  private void overrule(int key, int from, int to) {
    observed.stream()
        .filter(seen -> seen.key == key && from <= seen.time && seen.time < to)
        .forEach(overruled::add);
  }

  List<Row> rowsDuring(int key, int from, int to) {
    return rows().stream().filter(row -> row.key == key && row.from < to && from < row.to).toList();
  }

  List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (int key = 0; key < KEYS; key++) {
      @Nullable Value[] values = valuesOf(key);
      for (int time = 0; time < END; time++) {
        Value value = values[time];
        Square square = squares[key][time];
        if (value != null) {
          boolean goesOn =
              square == null || (time > 0 && !square.pinned && repeats(values[time - 1], value));
          int from = goesOn ? rows.remove(rows.size() - 1).from : time;
          rows.add(new Row(key, from, time + 1, value));
        }
      }
    }
    return rows;
  }

  private boolean repeats(@Nullable Value before, Value value) {
    return before != null
        && !rules.keepsRepeats
        && (rules.tracksNote ? before.equals(value) : Objects.equals(before.tier, value.tier));
  }

  /** What holds at each instant. */
  private @Nullable Value[] valuesOf(int key) {
    @Nullable Value[] values = new Value[END];
    Value held = null;
    for (int time = 0; time < END; time++) {
      Square square = squares[key][time];
      if (square != null) {
        Value value = square.value;
        if (rules.ignoresNulls && value != null && held != null) {
          value =
              new Value(
                  value.tier == null ? held.tier : value.tier,
                  value.note == null ? held.note : value.note);
        }
        held = value;
      }
      values[time] = held;
    }
    return values;
  }
}
