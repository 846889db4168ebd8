package dev.varve.engine.internal.snapshot;

import dev.varve.engine.internal.snapshot.SnapshotRefusal.Damage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one run writes: exactly what dbt would, unless that would damage the history. Rows
 * are known by their numbers in the snapshot and in the source, and their values not at all.
 *
 * @param <T> a time
 */
public final class SnapshotRun<T> {
  /** What a stored row's {@code dbt_is_deleted} says. Without tombstones, every row is live. */
  public enum Mark {
    LIVE,
    TOMBSTONE,
    UNKNOWN
  }

  /**
   * A row of the snapshot.
   *
   * @param to null while it is open
   */
  public record Stored<T>(
      Key key, @Nullable String id, @Nullable T from, @Nullable T to, Mark mark) {}

  /**
   * A row of the source, with its version time as a value and as the text that goes into its id.
   */
  public record Incoming<T>(Key key, @Nullable T time, @Nullable String timeText) {}

  /** The check strategy's test, of whether any checked column differs between two rows. */
  public interface Check {
    boolean differs(int stored, int incoming);
  }

  /**
   * How a snapshot runs.
   *
   * @param check null for the timestamp strategy
   */
  public record Rules<T>(
      @Nullable Check check,
      boolean closesDeleted,
      boolean writesTombstones,
      Comparator<T> order,
      Function<T, String> printer) {}

  /** A stored row that gets an end. */
  public record Closing<T>(int stored, T end) {}

  /** A row to add, with the values of a source row, or as a tombstone those of a stored one. */
  public record Addition(int row, String id) {}

  /**
   * What a run writes.
   *
   * @param unchanged how many source rows found an open row and left it alone
   * @param closesEverything whether every key that was live is deleted
   */
  public record Writes<T>(
      List<Closing<T>> closings,
      List<Addition> versions,
      List<Addition> tombstones,
      int unchanged,
      boolean closesEverything) {}

  /** What the snapshot holds for one key. */
  private final class Past {
    final List<Integer> open = new ArrayList<>(1);
    @Nullable T latestEnd;
  }

  private final Rules<T> rules;
  private final List<Stored<T>> stored;
  private final Map<Object, Past> pasts = new HashMap<>();
  private final Map<String, Key> ownersOfIds = new HashMap<>();
  private final Map<String, Integer> openRowsById = new HashMap<>();
  private final List<Closing<T>> closings = new ArrayList<>();
  private final List<Addition> versions = new ArrayList<>();
  private final List<Addition> tombstones = new ArrayList<>();

  private SnapshotRun(Rules<T> rules, List<Stored<T>> stored) {
    this.rules = rules;
    this.stored = stored;
    for (int row = 0; row < stored.size(); row++) {
      Stored<T> version = stored.get(row);
      Past past = pasts.computeIfAbsent(version.key().parts(), key -> new Past());
      if (version.id() != null) {
        ownersOfIds.put(version.id(), version.key());
        openRowsById.merge(version.id(), version.to() == null ? 1 : 0, Integer::sum);
      }
      if (version.to() == null) {
        past.open.add(row);
      } else if (past.latestEnd == null || isBefore(past.latestEnd, version.to())) {
        past.latestEnd = version.to();
      }
    }
  }

  /**
   * The writes of a run at the given time.
   *
   * @param nowText that time as the text that goes into a tombstone's id
   * @throws SnapshotRefusal if they would damage the history
   */
  public static <T> Writes<T> plan(
      Rules<T> rules, List<Stored<T>> stored, List<Incoming<T>> source, T now, String nowText) {
    return new SnapshotRun<>(rules, stored).run(source, now, nowText);
  }

  private Writes<T> run(List<Incoming<T>> source, T now, String nowText) {
    Set<Object> present = new HashSet<>();
    for (Incoming<T> row : source) {
      if (row.key().hasNull()) {
        throw Damage.NULL_KEY.to(row.key().toString());
      }
      if (!present.add(row.key().parts())) {
        throw Damage.DUPLICATE_KEY.to(row.key().toString());
      }
    }
    for (int row = 0; row < source.size(); row++) {
      observe(row, source.get(row));
    }
    int live = 0;
    int deleted = 0;
    for (int row = 0; row < stored.size(); row++) {
      Stored<T> version = stored.get(row);
      if (version.to() == null && version.mark() != Mark.TOMBSTONE) {
        live++;
        if (rules.closesDeleted() && !present.contains(version.key().parts())) {
          delete(row, now, nowText);
          deleted++;
        }
      }
    }
    return new Writes<>(
        closings,
        versions,
        tombstones,
        source.size() - versions.size(),
        live > 0 && deleted == live);
  }

  private void observe(int row, Incoming<T> incoming) {
    String key = incoming.key().toString();
    Past past = pasts.getOrDefault(incoming.key().parts(), new Past());
    if (!past.open.isEmpty()
        && past.open.stream().noneMatch(open -> hasChanged(open, row, incoming))) {
      return;
    }
    T time = incoming.time();
    if (time == null && !past.open.isEmpty()) {
      throw Damage.UNDATED_CHANGE.to(key);
    }
    versions.add(
        new Addition(row, claim(incoming.key().idAt(incoming.timeText()), incoming.key(), time)));
    if (time == null) {
      return;
    }
    if (!past.open.isEmpty()) {
      close(past.open.get(0), time);
    } else if (past.latestEnd != null && isBefore(time, past.latestEnd)) {
      throw Damage.OVERLAP.to(key, print(time), print(past.latestEnd));
    }
  }

  private boolean hasChanged(int open, int row, Incoming<T> incoming) {
    Stored<T> version = stored.get(open);
    if (version.mark() == Mark.TOMBSTONE) {
      return true;
    }
    return rules.check() != null
        ? rules.check().differs(open, row)
        : version.from() != null
            && incoming.time() != null
            && isBefore(version.from(), incoming.time());
  }

  private void delete(int open, T now, String nowText) {
    Stored<T> version = stored.get(open);
    if (version.mark() == Mark.UNKNOWN) {
      throw Damage.UNMARKED_ROW.to(version.key().toString());
    }
    String closedId = close(open, now);
    if (rules.writesTombstones()) {
      tombstones.add(
          new Addition(open, claim(ScdIds.of(List.of(closedId, nowText)), version.key(), now)));
    }
  }

  /** Gives an open row its end, and returns its id. */
  private String close(int open, T end) {
    Stored<T> version = stored.get(open);
    String key = version.key().toString();
    if (pasts.getOrDefault(version.key().parts(), new Past()).open.size() > 1) {
      throw Damage.SEVERAL_OPEN_ROWS.to(key);
    }
    if (version.id() == null || openRowsById.getOrDefault(version.id(), 0) > 1) {
      throw Damage.UNMATCHABLE_ROW.to(key);
    }
    if (version.from() != null && isBefore(end, version.from())) {
      throw Damage.REVERSED_PERIOD.to(key, print(version.from()), print(end));
    }
    closings.add(new Closing<>(open, end));
    return version.id();
  }

  /** Takes an id for a new row. dbt silently drops a row whose id is taken. */
  private String claim(String id, Key key, @Nullable T start) {
    Key owner = ownersOfIds.putIfAbsent(id, key);
    if (owner == null) {
      return id;
    }
    throw owner.parts().equals(key.parts())
        ? Damage.LOST_VERSION.to(key.toString(), print(start))
        : Damage.SHARED_ID.to(key.toString(), owner);
  }

  private boolean isBefore(T time, T other) {
    return rules.order().compare(time, other) < 0;
  }

  private String print(@Nullable T time) {
    return time == null ? "NULL" : rules.printer().apply(time);
  }
}
