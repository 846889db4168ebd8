package dev.varve.testkit.internal.run;

import com.google.common.collect.Streams;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.run.SourceTable.Marker;
import dev.varve.testkit.internal.table.Write;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts batches into one source. It remembers what it sent, as the system behind a source does. */
public final class SourceFeeder {
  /** A change as it was first sent. */
  private record Sent(
      Change change,
      Map<SourceField, @Nullable Object> row,
      @Nullable Map<SourceField, @Nullable Object> old) {}

  private final SourceTable source;
  private final SourceWriter writer;

  /** The last change that was sent for each key and instant. Only that one can be replayed. */
  private final Map<List<Object>, Sent> sent;

  private final Map<List<Object>, Sent> latest;
  private int changes;
  private int batchNumber;

  public SourceFeeder(SourceTable source) {
    this.source = source;
    this.writer = new SourceWriter(source.fields());
    this.sent = new HashMap<>();
    this.latest = new LinkedHashMap<>();
  }

  SourceFeeder(SourceFeeder other) {
    this.source = other.source;
    this.writer = other.writer;
    this.sent = new HashMap<>(other.sent);
    this.latest = new LinkedHashMap<>(other.latest);
    this.changes = other.changes;
    this.batchNumber = other.batchNumber;
  }

  /**
   * Puts a batch into the table, and returns the writes that it took.
   *
   * @param batch empty for a run with no new change
   */
  public List<Write> deliver(
      Connection connection, List<Change> batch, LocalDateTime now, Quirk quirk)
      throws SQLException {
    Load load = source.load();
    batchNumber = batch.isEmpty() ? batchNumber : changes + 1;
    List<Sent> rows = new ArrayList<>();
    batch.forEach(change -> rows.add(send(change, now)));
    if (load.isSnapshot() && (load != Load.DATED_SNAPSHOTS || !batch.isEmpty())) {
      rows.clear();
      latest.values().stream().filter(this::hasRow).forEach(rows::add);
    }
    List<Write> writes = new ArrayList<>();
    List<List<@Nullable Object>> added = new ArrayList<>();
    for (Sent row : rows) {
      if (load == Load.UPSERT) {
        if (quirk == Quirk.REINSERTION && !row.change().deletion()) {
          remove(connection, row, now).ifPresent(writes::add);
        }
        writes.add(upsert(connection, row, now));
      } else {
        added.add(cells(row, now));
      }
    }
    if (quirk == Quirk.NULL_KEY) {
      rows.stream().filter(this::hasRow).findFirst().ifPresent(row -> added.add(keyless(row, now)));
    }
    int done = writes.size();
    if (load.emptiesFirst()) {
      writes.add(writer.emptying());
    }
    if (!added.isEmpty()) {
      writes.add(writer.insertion(added));
    }
    for (Write write : writes.subList(done, writes.size())) {
      write.run(connection);
    }
    return writes;
  }

  boolean isEmptySnapshotAfter(List<Change> batch) {
    if (!source.load().isSnapshot()) {
      return false;
    }
    Map<List<Object>, Boolean> deleted = new HashMap<>();
    latest.forEach((key, row) -> deleted.put(key, row.change().deletion()));
    batch.forEach(change -> deleted.put(change.key(), change.deletion()));
    return !deleted.containsValue(false);
  }

  /** What it would send for a replay, and what it knows of each key. */
  Object memory() {
    return Set.copyOf(sent.values());
  }

  private boolean hasRow(Sent row) {
    return !row.change().deletion() || source.marker() != null;
  }

  /** Empty if the table has no row of the key. */
  private Optional<Write> remove(Connection connection, Sent row, LocalDateTime now)
      throws SQLException {
    Write deletion = writer.deletion(source.key().size(), cells(row, now));
    return deletion.run(connection) ? Optional.of(deletion) : Optional.empty();
  }

  private Write upsert(Connection connection, Sent row, LocalDateTime now) throws SQLException {
    List<@Nullable Object> cells = cells(row, now);
    int keySize = source.key().size();
    Write write = hasRow(row) ? writer.update(keySize, cells) : writer.deletion(keySize, cells);
    if (!write.run(connection) && !row.change().deletion()) {
      write = writer.insertion(List.of(cells));
      write.run(connection);
    }
    return write;
  }

  private Sent send(Change change, LocalDateTime now) {
    Sent previous = latest.get(change.key());
    List<Object> moment = List.of(change.key(), change.time());
    Sent row = sent.get(moment);
    if (row == null || !row.change().equals(change)) {
      changes++;
      row =
          compose(change, previous == null || previous.change().deletion() ? null : previous, now);
      sent.put(moment, row);
    }
    if (previous == null || !change.time().isBefore(previous.change().time())) {
      latest.put(change.key(), row);
    }
    return row;
  }

  private Sent compose(Change change, @Nullable Sent live, LocalDateTime now) {
    Map<SourceField, @Nullable Object> row = new HashMap<>();
    Streams.forEachPair(source.key().stream(), change.key().stream(), row::put);
    for (int i = 0; i < source.attributes().size(); i++) {
      row.put(source.attributes().get(i), change.values().get(i));
    }
    if (source.time() != null) {
      row.put(source.time(), source.time().at(change.time()));
    }
    Marker marker = source.marker();
    if (marker != null) {
      Object code =
          change.deletion()
              ? marker.deletion()
              : live == null ? marker.insertion() : marker.update();
      boolean timed = code != null && marker.field().kind().isInstant();
      row.put(marker.field(), timed ? marker.field().at(change.time()) : code);
    }
    source
        .stamps()
        .forEach(
            (field, stamp) -> {
              switch (stamp) {
                case CLOCK -> {}
                case ARRIVAL -> row.put(field, field.at(now));
                case SUCCESSIVE_ARRIVAL ->
                    row.put(field, field.at(now.plus(changes - batchNumber, ChronoUnit.MILLIS)));
                case EVENT -> row.put(field, field.at(change.time()));
                case SERIAL -> row.put(field, field.kind().cellIfAny(changes));
                case DIGEST -> row.put(field, field.digestOf(change.values()));
                case BATCH -> row.put(field, field.kind().cellIfAny(batchNumber));
                case CREATION -> {
                  row.put(field, live == null ? field.at(change.time()) : live.row().get(field));
                  if (live == null) {
                    row.remove(source.time());
                  }
                }
              }
            });
    return new Sent(change, row, live == null ? null : live.row());
  }

  private List<@Nullable Object> cells(Sent sent, LocalDateTime now) {
    return writer.cells(stamped(sent, now), sent.old(), sent.change().deletion());
  }

  private List<@Nullable Object> keyless(Sent sent, LocalDateTime now) {
    Map<SourceField, @Nullable Object> row = stamped(sent, now);
    source.key().forEach(row::remove);
    return writer.cells(row, null, false);
  }

  private Map<SourceField, @Nullable Object> stamped(Sent sent, LocalDateTime now) {
    Map<SourceField, @Nullable Object> row = new HashMap<>(sent.row());
    source
        .stamps()
        .forEach(
            (field, stamp) -> {
              if (stamp == SourceTable.Stamp.CLOCK) {
                row.put(field, field.at(now));
              } else if (stamp == SourceTable.Stamp.BATCH && source.load().isSnapshot()) {
                row.put(field, field.kind().cellIfAny(batchNumber));
              }
            });
    if (source.load().isDated() && source.time() != null) {
      row.put(source.time(), source.time().at(now));
    }
    return row;
  }
}
