package dev.varve.testkit.internal.pipeline;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import dev.varve.testkit.internal.table.Write;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table that batches go into, with the role of each column. */
public record SourceTable(
    TableName name,
    Load load,
    List<ResultColumn> key,
    List<ResultColumn> attributes,
    @Nullable ResultColumn time,
    @Nullable ResultColumn deleted) {

  /** Finds the columns that a description names, in the table's contents. */
  public static SourceTable of(SourceSpec spec, TableName name, ResultTable table, Places places) {
    ColumnFinder columns = new ColumnFinder(name, table, places);
    if (spec.key().isEmpty()) {
      throw places.mistake("source.key", "Name at least one column.");
    }
    List<ResultColumn> key =
        spec.key().stream().map(part -> columns.claim("source.key", part)).toList();
    ResultColumn time = spec.time() == null ? null : columns.claim("source.time", spec.time());
    if (time == null && spec.load() != Load.UPSERT) {
      throw places.mistake("source.time", "Name the column that says when a change happened.");
    }
    if (time != null && !time.kind().isInstant()) {
      throw columns.wrongType("source.time", time, "a DATE or a timestamp");
    }
    ResultColumn deleted =
        spec.deleted() == null ? null : columns.claim("source.deleted", spec.deleted());
    if (deleted != null && deleted.kind() != Kind.BOOLEAN) {
      throw columns.wrongType("source.deleted", deleted, "a BOOLEAN");
    }
    return new SourceTable(name, spec.load(), key, columns.unclaimed(), time, deleted);
  }

  /** The same table, with some attributes left for the database to fill. */
  SourceTable without(Collection<ResultColumn> filled) {
    List<ResultColumn> rest =
        attributes.stream().filter(column -> !filled.contains(column)).toList();
    return new SourceTable(name, load, key, rest, time, deleted);
  }

  /** The inputs that can happen to such a table. */
  public Set<Input> possibleInputs() {
    if (load == Load.UPSERT) {
      return EnumSet.of(Input.REPEATS, Input.NULLS, Input.DELETES, Input.MARKERS);
    }
    return deleted == null
        ? EnumSet.complementOf(EnumSet.of(Input.DELETES))
        : EnumSet.allOf(Input.class);
  }

  /** The shortest time that the time column and the clock can both tell apart. */
  Duration tick() {
    if (time != null && time.kind() == Kind.DATE) {
      return Duration.ofDays(1);
    }
    return time == null || time.scale() >= 3 ? Duration.ofMillis(1) : Duration.ofSeconds(1);
  }

  /** The columns that a change fills: key, attributes, time and deletion flag. */
  public List<ResultColumn> columns() {
    List<ResultColumn> columns = new ArrayList<>(key);
    columns.addAll(attributes);
    if (time != null) {
      columns.add(time);
    }
    if (deleted != null) {
      columns.add(deleted);
    }
    return columns;
  }

  /** Puts a batch into the table, and returns the writes that it took. */
  public List<Write> deliver(Connection connection, List<Change> batch) throws SQLException {
    List<Write> writes = new ArrayList<>();
    if (load == Load.UPSERT) {
      for (Change change : batch) {
        writes.add(upsert(connection, change));
      }
      return writes;
    }
    if (load == Load.REPLACE) {
      writes.add(emptying());
    }
    writes.add(insertion(batch));
    for (Write write : writes) {
      write.run(connection);
    }
    return writes;
  }

  Write emptying() {
    return Write.delete(name, List.of(), List.of());
  }

  /** Adds a row for each change, whatever the table holds. */
  public Write insertion(List<Change> changes) {
    return Write.insert(name, columns(), changes.stream().map(this::row).toList());
  }

  /** With a deletion flag, a deleted key keeps its row. */
  private Write upsert(Connection connection, Change change) throws SQLException {
    List<@Nullable Object> row = row(change);
    Write write =
        change.deletion() && deleted == null
            ? Write.delete(name, key, row.subList(0, key.size()))
            : Write.update(name, columns(), key.size(), row);
    if (!write.run(connection) && !change.deletion()) {
      write = insertion(List.of(change));
      write.run(connection);
    }
    return write;
  }

  /** Changes that someone wrote by hand, with cells for their Java values. */
  public List<Change> typed(List<Change> batch) {
    return batch.stream().map(this::typed).toList();
  }

  private Change typed(Change change) {
    if (change.key().size() != key.size() || change.values().size() != attributes.size()) {
      throw new IllegalArgumentException(
          "A change to %s needs the key %s and the values %s, unlike %s"
              .formatted(name, ResultColumn.labels(key), ResultColumn.labels(attributes), change));
    }
    return new Change(
        ResultColumn.cells(key, change.key()).stream()
            .<Object>map(Objects::requireNonNull)
            .toList(),
        change.time(),
        ResultColumn.cells(attributes, change.values()),
        change.deletion());
  }

  private List<@Nullable Object> row(Change change) {
    List<@Nullable Object> row = new ArrayList<>(change.key());
    row.addAll(change.values());
    if (time != null) {
      row.add(time.kind().cellIfAny(change.time()));
    }
    if (deleted != null) {
      row.add(change.deletion());
    }
    return row;
  }
}
