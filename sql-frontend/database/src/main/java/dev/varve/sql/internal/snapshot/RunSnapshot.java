package dev.varve.sql.internal.snapshot;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.SNAPSHOT_REFUSED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static java.util.Objects.requireNonNull;

import dev.varve.engine.HardDeletes;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.snapshot.SnapshotRefusal;
import dev.varve.engine.internal.snapshot.SnapshotRefusal.Damage;
import dev.varve.engine.internal.snapshot.SnapshotRun;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.snapshot.sheet.CommonKeys;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.snapshot.sheet.Sheet;
import dev.varve.sql.internal.snapshot.sheet.TypedColumn;
import dev.varve.sql.internal.syntax.statement.Snapshot;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Loss;
import dev.varve.sql.internal.type.Moments;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a snapshot: fits the table to the source, asks the engine what to write, and writes.
 */
final class RunSnapshot {
  private final SnapshotTable table;
  private final SnapshotOptions options;
  private final StatementContext context;
  private final Formats formats;
  private final Sheet source;

  /** The run's time as dbt has it, and as it goes into a tombstone's id: UTC without a zone. */
  private final Value utcNow;

  /** The run's time as it dates rows. Among times with a zone that is the true instant. */
  private final Value now;

  /** Each source row's version time. */
  private final TypedColumn times;

  private RunSnapshot(SnapshotTable table) {
    this.table = table;
    options = table.options();
    context = table.context();
    formats = context.settings();
    options.checkRunnable();
    source = readSource();
    utcNow = Value.of(LocalDateTime.ofInstant(context.now(), ZoneOffset.UTC));
    boolean isZoned = table.role().hasRun() && table.column(Meta.DBT_VALID_FROM).type().hasZone();
    now = isZoned ? Value.of(context.now().atOffset(ZoneOffset.UTC)) : utcNow;
    times =
        options.updatedAt() == null
            ? TypedColumn.repeat(now, source.size())
            : options.updatedAt().over(source, context);
    if (!SnapshotDefinitions.holdsValidTime(times.type())) {
      throw TYPE_MISMATCH.error(
          "updated_at must be a date or a timestamp, not %s. Cast it in the query.", times.type());
    }
  }

  static Output run(Snapshot.Run statement, StatementContext context) {
    SnapshotTable table = SnapshotTable.lock(statement.name(), context);
    try {
      return new RunSnapshot(table).run();
    } catch (SnapshotRefusal refusal) {
      throw refusal(table, refusal.getMessage());
    }
  }

  private Sheet readSource() {
    Sheet rows;
    try {
      rows = Sheet.of(context.query(table.role().query().node()));
    } catch (SqlError e) {
      throw e.inside("the query of " + table.name());
    }
    Set<String> seen = new HashSet<>();
    for (String column : rows.names()) {
      if (!seen.add(column) || options.isMeta(column)) {
        throw INVALID_DEFINITION.error(
            "The snapshot would have two columns named %s. Rename one in its query.", column);
      }
    }
    return rows;
  }

  private Output run() {
    boolean isFirst = !table.role().hasRun();
    List<String> known = table.read().names();
    List<String> added = source.names().stream().filter(column -> !known.contains(column)).toList();
    table.accommodate(source.fields());
    if (isFirst) {
      addMetaColumns();
    }
    table.checkMetaColumns();
    Sheet stored = table.read();
    requireSameClock(stored);
    Periods periods = table.periods(stored).widenedFor(times.type(), formats);
    // The first run compares nothing, so it does not notice a wrong name in check_cols.
    SnapshotRun.Check check = isFirst ? null : check(stored, added);
    SnapshotRun.Writes<Object> writes = decide(stored, periods, check);
    requireStorableKeys(stored, source.pick(rowsOf(writes.versions())));
    requireStorableValues(stored, rowsOf(writes.versions()));
    requireRealEnds(stored, periods, writes);
    write(stored, periods, writes);
    new RunWarnings(table, periods, runTimeAmong(periods)).give(writes, stored, source, added);
    return Output.status(
        "Snapshot %s: %s row(s) added, %s closed."
            .formatted(
                table.name().last(),
                writes.versions().size() + writes.tombstones().size(),
                writes.closings().size()));
  }

  private void addMetaColumns() {
    SqlType sentinel =
        options.openEnd() == null ? SqlType.NULL : options.openEnd().constant(context).type();
    for (Meta meta : options.metas()) {
      SqlType type =
          switch (meta) {
            case DBT_SCD_ID -> SqlType.varchar(32);
            case DBT_UPDATED_AT, DBT_VALID_FROM -> times.type();
            case DBT_VALID_TO -> Coercion.commonType(List.of(times.type(), sentinel));
            case DBT_IS_DELETED -> SqlType.VARCHAR;
          };
      table.writer().addColumn(new Field(options.nameOf(meta), type), null);
    }
    table.setRole(new SnapshotRole(options, table.role().query(), true));
  }

  private SnapshotRun.@Nullable Check check(Sheet stored, List<String> added) {
    if (options.strategy() == SnapshotOptions.Strategy.TIMESTAMP) {
      return null;
    }
    List<String> checked = options.checkedAmong(source.names());
    try {
      Stream.concat(checked.stream(), options.unchecked().stream()).forEach(source::get);
    } catch (SqlError e) {
      throw e.inside("check_cols");
    }
    return Collections.disjoint(checked, added)
        ? stored.differences(source, checked, formats)
        : (open, row) -> true;
  }

  private SnapshotRun.Writes<Object> decide(
      Sheet stored, Periods periods, SnapshotRun.@Nullable Check check) {
    CommonKeys keys = CommonKeys.of(options.key(), stored, source, context);
    IntFunction<@Nullable String> ids = stored.get(options.nameOf(Meta.DBT_SCD_ID)).texts(formats);
    IntFunction<SnapshotRun.Mark> marks = marks(stored);
    Column starts = times.as(periods.type(), formats);
    IntFunction<@Nullable String> startTexts = times.texts(formats);
    return SnapshotRun.plan(
        new SnapshotRun.Rules<>(
            check,
            options.hardDeletes() != HardDeletes.IGNORE,
            options.hasTombstones(),
            periods.type()::compare,
            time -> periods.print(time, formats)),
        IntStream.range(0, stored.size())
            .mapToObj(
                row ->
                    new SnapshotRun.Stored<>(
                        keys.left().get(row),
                        ids.apply(row),
                        periods.starts().get(row),
                        periods.ends().get(row),
                        marks.apply(row)))
            .toList(),
        IntStream.range(0, source.size())
            .mapToObj(
                row ->
                    new SnapshotRun.Incoming<>(
                        keys.right().get(row), starts.get(row), startTexts.apply(row)))
            .toList(),
        runTimeAmong(periods),
        String.valueOf(utcNow.castTo(SqlType.VARCHAR, formats).cell()));
  }

  /** The table keeps its types, which may round a key to one that no later run matches. */
  private void requireStorableKeys(Sheet stored, Sheet added) {
    List<Field> kept = stored.only(source.names()).fields();
    if (kept.equals(source.fields())) {
      return;
    }
    CommonKeys keys = CommonKeys.of(options.key(), added.as(kept, formats), added, context);
    for (int row = 0; row < added.size(); row++) {
      if (!keys.left().get(row).parts().equals(keys.right().get(row).parts())) {
        throw Damage.ALTERED_KEY.to(keys.right().get(row).toString(), keys.left().get(row));
      }
    }
  }

  /** The table keeps its types, which dbt would round the new rows to. */
  private void requireStorableValues(Sheet stored, int[] rows) {
    Sheet added = source.pick(rows);
    for (String column : added.names()) {
      Optional<Loss> loss;
      try {
        loss = added.get(column).firstLoss(stored.get(column).type(), formats);
      } catch (SqlError e) {
        throw e.inside("column " + column);
      }
      loss.ifPresent(found -> refuseLoss(column, found));
    }
    if (options.updatedAt() != null) {
      TypedColumn starts = new TypedColumn(times.type(), times.cells().pick(rows));
      for (Meta meta : List.of(Meta.DBT_VALID_FROM, Meta.DBT_VALID_TO, Meta.DBT_UPDATED_AT)) {
        TableColumn column = table.column(meta);
        starts
            .firstMovedBy(column.type(), formats)
            .ifPresent(loss -> refuseLoss(column.name(), loss));
      }
    }
  }

  private void refuseLoss(String column, Loss loss) {
    throw refusal(
        table,
        "Column %s cannot keep a value exactly: %s. dbt would store that, and lose the change. Widen the column with ALTER SNAPSHOT ... ALTER COLUMN, or cast the value in the query."
            .formatted(column, loss));
  }

  /**
   * Times with and without a zone compare through the session's zone. That is sure to be right only
   * if all of them are in UTC.
   */
  private void requireSameClock(Sheet stored) {
    TypedColumn starts = stored.get(options.nameOf(Meta.DBT_VALID_FROM));
    if (starts.type().hasZone() == times.type().hasZone()) {
      return;
    }
    TypedColumn zoned = times.type().hasZone() ? times : starts;
    if (!Moments.isUtc(formats) || zoned.firstLoss(SqlType.TIMESTAMP_NTZ, formats).isPresent()) {
      throw refusal(
          table,
          "updated_at is now a %s, but the stored rows are dated by a %s. dbt would shift the times by their offsets, and so give unchanged rows a version or miss a change. Make updated_at a %2$s again, or start afresh with CREATE OR REPLACE SNAPSHOT."
              .formatted(times.type().kind(), starts.type().kind()));
    }
  }

  private static SqlError refusal(SnapshotTable table, @Nullable String reason) {
    return SNAPSHOT_REFUSED.error(
        "The run of %s was refused, and nothing was written. %s", table.name(), reason);
  }

  private void requireRealEnds(Sheet stored, Periods periods, SnapshotRun.Writes<Object> writes) {
    Object openEnd = table.openEnd().castTo(periods.type(), formats).cell();
    for (SnapshotRun.Closing<Object> closing : writes.closings()) {
      if (closing.end().equals(openEnd)) {
        Sheet row = stored.pick(new int[] {closing.stored()});
        throw Damage.CLOSED_AT_OPEN_END.to(
            CommonKeys.of(options.key(), row, row, context).left().get(0).toString(),
            periods.print(openEnd, formats));
      }
    }
  }

  /** The run's time as it would be stored, which in a DATE column is its day. */
  private Object runTimeAmong(Periods periods) {
    Value stored = now.castTo(table.column(Meta.DBT_VALID_TO).type(), formats);
    return requireNonNull(stored.castTo(periods.type(), formats).cell());
  }

  private IntFunction<SnapshotRun.Mark> marks(Sheet stored) {
    if (!options.hasTombstones()) {
      return row -> SnapshotRun.Mark.LIVE;
    }
    Column marks = stored.get(options.nameOf(Meta.DBT_IS_DELETED)).cells();
    return row ->
        Meta.LIVE.equals(marks.get(row))
            ? SnapshotRun.Mark.LIVE
            : Meta.DELETED.equals(marks.get(row))
                ? SnapshotRun.Mark.TOMBSTONE
                : SnapshotRun.Mark.UNKNOWN;
  }

  private void write(Sheet stored, Periods periods, SnapshotRun.Writes<Object> writes) {
    int[] changed = rowsOf(writes.versions());
    TypedColumn starts = new TypedColumn(times.type(), times.cells().pick(changed));
    Sheet versions =
        newRows(
            source.pick(changed),
            writes.versions(),
            starts,
            TypedColumn.repeat(table.openEnd(), changed.length),
            Meta.LIVE);
    // A tombstone copies the row that it closes, former end included, in today's columns only.
    Sheet deleted = stored.pick(rowsOf(writes.tombstones()));
    Sheet tombstones =
        newRows(
            deleted.only(source.names()),
            writes.tombstones(),
            TypedColumn.repeat(now, deleted.size()),
            deleted.get(options.nameOf(Meta.DBT_VALID_TO)),
            Meta.DELETED);
    table.writeEnds(
        stored,
        new int[0],
        writes.closings().stream().mapToInt(SnapshotRun.Closing::stored).toArray(),
        new TypedColumn(
            periods.type(),
            Column.of(writes.closings().stream().map(SnapshotRun.Closing::end).toArray())),
        List.of(versions, tombstones));
  }

  private static int[] rowsOf(List<SnapshotRun.Addition> additions) {
    return additions.stream().mapToInt(SnapshotRun.Addition::row).toArray();
  }

  private Sheet newRows(
      Sheet data,
      List<SnapshotRun.Addition> additions,
      TypedColumn starts,
      TypedColumn ends,
      String mark) {
    Sheet rows = data;
    for (Meta meta : options.metas()) {
      TypedColumn values =
          switch (meta) {
            case DBT_SCD_ID ->
                new TypedColumn(
                    SqlType.varchar(32),
                    Column.of(additions.stream().map(SnapshotRun.Addition::id).toArray()));
            case DBT_UPDATED_AT, DBT_VALID_FROM -> starts;
            case DBT_VALID_TO -> ends;
            case DBT_IS_DELETED -> TypedColumn.repeat(Value.of(mark), data.size());
          };
      rows = rows.with(options.nameOf(meta), values);
    }
    return rows;
  }
}
