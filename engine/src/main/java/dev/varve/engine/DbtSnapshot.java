package dev.varve.engine;

import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.snapshot.Key;
import dev.varve.engine.internal.snapshot.SnapshotRefusal;
import dev.varve.engine.internal.snapshot.SnapshotRun;
import dev.varve.engine.internal.snapshot.SnapshotRun.Mark;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A dbt snapshot: a type 2 table that is kept by comparing, on each run, its open rows with the
 * source. Unlike a {@link History} it sees only what is there when it runs, and cannot take a late
 * change. It is not thread-safe.
 *
 * <pre>{@code
 * DbtSnapshot<Customer> snapshot =
 *     DbtSnapshot.timestamp(Customer::id, Customer::updatedAt, HardDeletes.INVALIDATE);
 * snapshot.run(customers, clock.instant());
 * }</pre>
 *
 * <p>Keys are compared by {@code equals}; a {@link List} is a key of several parts. Row ids are
 * made from the parts' {@code toString}, and from times as Snowflake prints them in UTC.
 *
 * @param <V> a row of the source
 */
public final class DbtSnapshot<V> {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  /**
   * A row of the snapshot.
   *
   * @param validTo empty while the row is open
   * @param isDeleted whether it is a tombstone
   */
  public record Row<V>(
      V value, String scdId, Instant validFrom, Optional<Instant> validTo, boolean isDeleted) {}

  private final Function<? super V, ?> key;
  private final @Nullable Function<? super V, ?> checked;
  private final @Nullable Function<? super V, Instant> updatedAt;
  private final HardDeletes hardDeletes;
  private final List<Row<V>> rows = new ArrayList<>();

  private DbtSnapshot(
      Function<? super V, ?> key,
      @Nullable Function<? super V, ?> checked,
      @Nullable Function<? super V, Instant> updatedAt,
      HardDeletes hardDeletes) {
    this.key = requireNonNull(key);
    this.checked = checked;
    this.updatedAt = updatedAt;
    this.hardDeletes = requireNonNull(hardDeletes);
  }

  /** The timestamp strategy: a row has changed when its time has advanced, whatever its values. */
  public static <V> DbtSnapshot<V> timestamp(
      Function<? super V, ?> key, Function<? super V, Instant> updatedAt, HardDeletes hardDeletes) {
    return new DbtSnapshot<>(key, null, requireNonNull(updatedAt), hardDeletes);
  }

  /** The check strategy: a row has changed when {@code checked} has, and is dated by the run. */
  public static <V> DbtSnapshot<V> check(
      Function<? super V, ?> key, Function<? super V, ?> checked, HardDeletes hardDeletes) {
    return new DbtSnapshot<>(key, requireNonNull(checked), null, hardDeletes);
  }

  /** The check strategy, with each version dated by its own time. */
  public static <V> DbtSnapshot<V> check(
      Function<? super V, ?> key,
      Function<? super V, ?> checked,
      Function<? super V, Instant> updatedAt,
      HardDeletes hardDeletes) {
    return new DbtSnapshot<>(key, requireNonNull(checked), requireNonNull(updatedAt), hardDeletes);
  }

  /**
   * Runs once, at the given time, on everything that the source holds.
   *
   * @throws SnapshotRefusedException where dbt would damage the history
   */
  public void run(Collection<? extends V> source, Instant now) {
    List<V> values = List.copyOf(source);
    List<SnapshotRun.Incoming<Instant>> incoming =
        values.stream().map(value -> incoming(value, now)).toList();
    SnapshotRun.Writes<Instant> writes;
    try {
      writes =
          SnapshotRun.plan(
              rules(values),
              rows.stream().map(this::stored).toList(),
              incoming,
              now,
              TIME.format(now));
    } catch (SnapshotRefusal refusal) {
      throw new SnapshotRefusedException(refusal);
    }
    for (SnapshotRun.Closing<Instant> closing : writes.closings()) {
      rows.set(closing.stored(), ending(rows.get(closing.stored()), Optional.of(closing.end())));
    }
    for (SnapshotRun.Addition version : writes.versions()) {
      Instant start = requireNonNull(incoming.get(version.row()).time());
      rows.add(new Row<>(values.get(version.row()), version.id(), start, Optional.empty(), false));
    }
    for (SnapshotRun.Addition tombstone : writes.tombstones()) {
      rows.add(
          new Row<>(
              rows.get(tombstone.row()).value(), tombstone.id(), now, Optional.empty(), true));
    }
  }

  /** Undoes what began or ended at or after the given valid time. */
  public void rollBackTo(Instant time) {
    rows.removeIf(row -> !row.validFrom().isBefore(time));
    rows.replaceAll(row -> ending(row, row.validTo().filter(end -> end.isBefore(time))));
  }

  /** The rows, in the order in which they were written. */
  public List<Row<V>> rows() {
    return List.copyOf(rows);
  }

  private static <V> Row<V> ending(Row<V> row, Optional<Instant> end) {
    return new Row<>(row.value(), row.scdId(), row.validFrom(), end, row.isDeleted());
  }

  private SnapshotRun.Rules<Instant> rules(List<V> source) {
    Function<? super V, ?> compared = checked;
    return new SnapshotRun.Rules<>(
        compared == null
            ? null
            : (stored, incoming) ->
                !Objects.equals(
                    compared.apply(rows.get(stored).value()), compared.apply(source.get(incoming))),
        hardDeletes != HardDeletes.IGNORE,
        hardDeletes == HardDeletes.NEW_RECORD,
        Comparator.<Instant>naturalOrder(),
        Instant::toString);
  }

  private SnapshotRun.Incoming<Instant> incoming(V value, Instant now) {
    Instant time = updatedAt == null ? now : requireNonNull(updatedAt.apply(value), "updatedAt");
    return new SnapshotRun.Incoming<>(keyOf(value), time, TIME.format(time));
  }

  private SnapshotRun.Stored<Instant> stored(Row<V> row) {
    Mark mark = row.isDeleted() ? Mark.TOMBSTONE : Mark.LIVE;
    return new SnapshotRun.Stored<>(
        keyOf(row.value()), row.scdId(), row.validFrom(), row.validTo().orElse(null), mark);
  }

  private Key keyOf(V value) {
    Object whole = key.apply(value);
    List<?> parts = whole instanceof List<?> list ? list : Collections.singletonList(whole);
    return new Key(parts, parts.stream().map(part -> Objects.toString(part, "NULL")).toList());
  }
}
