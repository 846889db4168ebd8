package dev.varve.sql.internal.snapshot;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.snapshot.sheet.Formula;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.snapshot.sheet.Sheet;
import dev.varve.sql.internal.snapshot.sheet.TypedColumn;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Parsing;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** A snapshot's table, locked for one statement. */
final class SnapshotTable {
  private final TableWriter writer;
  private final StatementContext context;

  private SnapshotTable(TableWriter writer, StatementContext context) {
    this.writer = writer;
    this.context = context;
  }

  static SnapshotTable lock(ObjectName name, StatementContext context) {
    SchemaObject<TableDefinition> table =
        context.names().require(ObjectKind.SNAPSHOT, TableDefinition.class, name);
    return new SnapshotTable(context.writer(table), context.in(table.schema()));
  }

  /** For a statement that needs the rows of an earlier run. */
  static SnapshotTable lockFilled(ObjectName name, StatementContext context) {
    SnapshotTable table = lock(name, context);
    table.role().checkReadable(table.name());
    table.checkMetaColumns();
    return table;
  }

  /** The statement, with names resolved in the snapshot's schema. */
  StatementContext context() {
    return context;
  }

  TableWriter writer() {
    return writer;
  }

  QualifiedName name() {
    return writer.table().name();
  }

  SnapshotRole role() {
    return (SnapshotRole) writer.definition().role();
  }

  SnapshotOptions options() {
    return role().options();
  }

  void setRole(SnapshotRole role) {
    context.editor().alterTable(writer.table().id(), table -> table.withRole(role));
  }

  void checkMetaColumns() {
    options().metas().forEach(this::column);
  }

  TableColumn column(Meta meta) {
    String column = options().nameOf(meta);
    return writer
        .definition()
        .findColumn(column)
        .orElseThrow(
            () ->
                INVALID_STATE.error(
                    "The snapshot %s has lost its column %s. Restore it; to rename one, set"
                        + " snapshot_meta_column_names with ALTER SNAPSHOT.",
                    name(), column));
  }

  void setColumn(TableColumn column) {
    context.editor().alterTable(writer.table().id(), table -> table.withColumn(column));
  }

  /** Converts every stored value of a column, or fails. */
  void retype(TableColumn column, SqlType type) {
    Cast cast = Cast.of(column.type(), type);
    if (!cast.keepsCells()) {
      // The store converts lazily, so a value that does not fit has to be found now.
      Formats formats = context.settings();
      read().only(List.of(column.name())).as(List.of(new Field(column.name(), type)), formats);
      context
          .transaction()
          .convertField(
              writer.definition().storage(), column.field(), cells -> cast.apply(cells, formats));
    }
    setColumn(column.withType(type));
  }

  /** Appends the fields that the table lacks, and widens text that has become longer. */
  void accommodate(List<Field> fields) {
    for (Field field : fields) {
      Optional<TableColumn> column = writer.definition().findColumn(field.name());
      if (column.isEmpty()) {
        writer.addColumn(field, null);
      } else if (isShorterText(column.get().type(), field.type())) {
        retype(column.get(), field.type().collated(column.get().type().collation()));
      }
    }
  }

  private static boolean isShorterText(SqlType stored, SqlType offered) {
    return stored.kind() == SqlType.Kind.VARCHAR
        && offered.kind() == stored.kind()
        && stored.precision() < offered.precision();
  }

  /** The rows, which end in their handles. */
  Sheet read() {
    return new Sheet(writer.definition().fields(), writer.read().scan());
  }

  /** The value of {@code dbt_valid_to} in a new open row. */
  Value openEnd() {
    Formula sentinel = options().openEnd();
    Value value = sentinel == null ? Value.NULL : sentinel.constant(context);
    return value.castTo(column(Meta.DBT_VALID_TO).type(), context.settings());
  }

  /** The periods of rows with this table's columns. */
  Periods periods(Sheet rows) {
    return Periods.of(
        rows.get(options().nameOf(Meta.DBT_VALID_FROM)),
        rows.get(options().nameOf(Meta.DBT_VALID_TO)),
        openEnd(),
        context.settings());
  }

  /** The periods of rows with this table's columns, and the valid time that a statement gives. */
  Periods.Cut cutAt(Sheet rows, SqlNode time, StatementContext statement) {
    Value value = statement.evaluate(time);
    if (value.cell() == null
        || !(value.type().kind() == SqlType.Kind.VARCHAR || value.type().isTemporal())) {
      throw INVALID_ARGUMENT
          .error("A date or a timestamp is needed here, not %s.", value)
          .at(Positions.of(time));
    }
    Periods periods = periods(rows);
    if (value.cell() instanceof String text && Parsing.hasOffset(text, context.settings())) {
      value = value.castTo(SqlType.TIMESTAMP_TZ, context.settings());
    }
    // Runs date their rows in UTC, whatever the session's zone.
    if (options().updatedAt() == null
        && periods.type().kind() == SqlType.Kind.TIMESTAMP_NTZ
        && value.type().hasZone()) {
      Instant instant = Instant.from((TemporalAccessor) requireNonNull(value.value()));
      value = Value.of(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    }
    return periods.cutAt(value, context.settings());
  }

  /** Applies one change: some rows of {@code stored} go, some are replaced, and some are added. */
  void write(Sheet stored, int[] deleted, int[] updated, Sheet replacements, List<Sheet> added) {
    List<Field> fields = writer.definition().fields();
    Formats formats = context.settings();
    writer.edit(
        new Edit(
            stored.rows().column(fields.size(), deleted),
            stored.rows().column(fields.size(), updated),
            replacements.as(fields, formats).rows(),
            RowBatch.concat(
                fields.size(),
                added.stream().map(rows -> rows.as(fields, formats).rows()).toList())));
  }

  /** Sets the end of some rows of {@code stored}, and deletes and adds others. */
  void writeEnds(Sheet stored, int[] deleted, int[] updated, TypedColumn ends, List<Sheet> added) {
    write(
        stored,
        deleted,
        updated,
        stored.pick(updated).with(options().nameOf(Meta.DBT_VALID_TO), ends),
        added);
  }
}
