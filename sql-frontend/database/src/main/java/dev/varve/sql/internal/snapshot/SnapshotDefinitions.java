package dev.varve.sql.internal.snapshot;

import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.SNAPSHOT_REFUSED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.snapshot.Key;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.snapshot.sheet.CommonKeys;
import dev.varve.sql.internal.snapshot.sheet.Formula;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.snapshot.sheet.Sheet;
import dev.varve.sql.internal.snapshot.sheet.TypedColumn;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.syntax.statement.Snapshot;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Loss;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Defines a snapshot, and changes its definition together with the rows that follow from it. */
final class SnapshotDefinitions {
  private SnapshotDefinitions() {}

  static Output create(Snapshot.Create statement, StatementContext context) {
    SnapshotOptions options = SnapshotOptions.of(statement.options());
    CatalogEditor editor = context.editor();
    CatalogEditor.Creation head =
        new CatalogEditor.Creation(
            ObjectKind.SNAPSHOT, statement.mode(), Persistence.PERMANENT, statement.name(), null);
    if (statement.mode() == CreateMode.OR_ALTER && editor.existing(head).isPresent()) {
      redefine(SnapshotTable.lock(statement.name(), context), options, statement.query());
      return Output.DONE;
    }
    SnapshotRole role = new SnapshotRole(options, statement.query(), false);
    return editor.status(
        head, editor.create(head, () -> editor.plainTable(List.of()).withRole(role)));
  }

  static Output setOptions(Snapshot.SetOptions statement, StatementContext context) {
    SnapshotTable table = SnapshotTable.lock(statement.name(), context);
    redefine(table, table.options().with(statement.set(), statement.unset()), table.role().query());
    return Output.DONE;
  }

  static Output setColumnType(Snapshot.SetColumnType statement, StatementContext context) {
    SnapshotTable table = SnapshotTable.lockFilled(statement.name(), context);
    TableColumn column = table.writer().definition().column(statement.column());
    SqlType type = SqlType.named(statement.type().name(), statement.type().arguments());
    boolean sameSort =
        column.type().isTemporal() ? holdsValidTime(type) : type.kind() == column.type().kind();
    if (table.options().isMeta(column.name()) && !sameSort) {
      throw TYPE_MISMATCH
          .error("The meta column %s cannot become %s.", column.name(), type)
          .at(statement.column().position());
    }
    checkNothingIsLost(table, column.name(), type);
    long keys = keyCount(table);
    table.retype(column, type);
    if (keyCount(table) != keys) {
      throw SNAPSHOT_REFUSED.error(
          "As %s, %s would no longer tell the same keys apart, and their histories would mix.",
          type, column.name());
    }
    return Output.DONE;
  }

  private static void checkNothingIsLost(SnapshotTable table, String column, SqlType type) {
    TypedColumn values = table.read().get(column);
    Formats formats = table.context().settings();
    boolean isMeta = table.options().isMeta(column);
    Optional<Loss> loss;
    try {
      loss = isMeta ? values.firstMovedBy(type, formats) : values.firstLoss(type, formats);
    } catch (SqlError e) {
      throw e.inside("column " + column);
    }
    if (loss.isPresent()) {
      throw SNAPSHOT_REFUSED.error(
          "Column %s would not keep its values: %s. %s",
          column,
          loss.get(),
          isMeta
              ? "Choose a type in which the periods stay as they are."
              : "Choose a type that holds them, or UPDATE them to their casts first.");
    }
  }

  private static long keyCount(SnapshotTable table) {
    Sheet rows = table.read();
    return CommonKeys.of(table.options().key(), rows, rows.pick(new int[0]), table.context())
        .left()
        .stream()
        .map(Key::parts)
        .distinct()
        .count();
  }

  static boolean holdsValidTime(SqlType type) {
    return type.isTimestamp() || type.kind() == SqlType.Kind.DATE;
  }

  private static void redefine(SnapshotTable table, SnapshotOptions options, Fragment query) {
    SnapshotOptions old = table.options();
    if (!table.role().hasRun()) {
      table.setRole(new SnapshotRole(options, query, false));
      return;
    }
    if (old.hasTombstones() && !options.hasTombstones()) {
      dropDeletionMark(table);
    }
    rename(table, old, options);
    if (options.hasTombstones() && !old.hasTombstones()) {
      table
          .writer()
          .addColumn(
              new Field(freeName(table, options.nameOf(Meta.DBT_IS_DELETED)), SqlType.VARCHAR),
              Meta.LIVE);
    }
    table.setRole(new SnapshotRole(options, query, true));
    table.checkMetaColumns();
    if (!Objects.equals(label(old.openEnd()), label(options.openEnd()))) {
      moveOpenEnd(
          table, old.openEnd() == null ? Value.NULL : old.openEnd().constant(table.context()));
    }
  }

  private static @Nullable String label(@Nullable Formula formula) {
    return formula == null ? null : formula.label();
  }

  private static String freeName(SnapshotTable table, String column) {
    if (table.writer().definition().findColumn(column).isPresent()) {
      throw ALREADY_EXISTS.error(
          "The snapshot %s already has a column %s. Drop or rename it first.",
          table.name(), column);
    }
    return column;
  }

  private static void dropDeletionMark(SnapshotTable table) {
    TableColumn mark = table.column(Meta.DBT_IS_DELETED);
    Column marks = table.read().get(mark.name()).cells();
    if (IntStream.range(0, marks.size()).anyMatch(row -> Meta.DELETED.equals(marks.get(row)))) {
      throw SNAPSHOT_REFUSED.error(
          "The snapshot %s holds tombstones, which would then pass for live rows. Delete the rows"
              + " where %s = 'True' first.",
          table.name(), mark.name());
    }
    table.writer().dropColumn(mark);
  }

  /** Renames all at once, so that two may swap. One that was renamed by hand is left as it is. */
  private static void rename(SnapshotTable table, SnapshotOptions old, SnapshotOptions options) {
    Map<String, String> newNames = new HashMap<>();
    old.metas().forEach(meta -> newNames.put(old.nameOf(meta), options.nameOf(meta)));
    List<TableColumn> columns =
        table.writer().definition().columns().stream()
            .map(column -> column.withName(newNames.getOrDefault(column.name(), column.name())))
            .toList();
    table
        .context()
        .editor()
        .alterTable(table.writer().table().id(), definition -> definition.withColumns(columns));
  }

  private static void moveOpenEnd(SnapshotTable table, Value oldEnd) {
    Formula sentinel = table.options().openEnd();
    TableColumn to = table.column(Meta.DBT_VALID_TO);
    if (sentinel != null) {
      table.retype(
          to, Coercion.commonType(List.of(to.type(), sentinel.constant(table.context()).type())));
    }
    Sheet stored = table.read();
    TypedColumn ends = stored.get(to.name());
    Periods before =
        Periods.of(
            ends,
            ends,
            oldEnd.castTo(to.type(), table.context().settings()),
            table.context().settings());
    Periods after = table.periods(stored);
    int[] open = IntStream.range(0, stored.size()).filter(before::isOpen).toArray();
    if (IntStream.range(0, stored.size())
        .filter(after::isOpen)
        .anyMatch(row -> !before.isOpen(row))) {
      throw SNAPSHOT_REFUSED.error(
          "Closed rows of %s end at %s, and would be open again. Choose a later dbt_valid_to_current.",
          table.name(), table.openEnd());
    }
    table.writeEnds(
        stored, new int[0], open, TypedColumn.repeat(table.openEnd(), open.length), List.of());
  }
}
