package dev.varve.sql.internal.snapshot;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.snapshot.sheet.Formula;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.snapshot.sheet.Sheet;
import dev.varve.sql.internal.snapshot.sheet.TypedColumn;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.statement.Snapshot;
import dev.varve.sql.internal.type.Loss;
import dev.varve.sql.internal.type.Value;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or view, read as a history.
 *
 * @param metaColumns the columns that it has in dbt's roles; always a start and an end
 */
public record StoredHistory(
    Sheet sheet, List<Formula> key, Map<Meta, String> metaColumns, Periods periods) {

  /** With the keys and period that a statement gives, or else those that the table declares. */
  public static StoredHistory of(
      ObjectName name, Snapshot.@Nullable Layout layout, StatementContext context) {
    TableDefinition table = definition(name, context);
    Sheet sheet = read(name, context);
    Map<Meta, String> columns = metaColumns(sheet, table);
    if (layout != null) {
      List<Name> named =
          Stream.concat(layout.keys().stream(), Stream.of(layout.from(), layout.to())).toList();
      named.forEach(column -> TableDefinition.indexOf(column, sheet.names()));
      columns.put(Meta.DBT_VALID_FROM, layout.from().text());
      columns.put(Meta.DBT_VALID_TO, layout.to().text());
      Value openEnd =
          layout.openEnd() == null
              ? declaredOpenEnd(table, context)
              : context.evaluate(layout.openEnd());
      StoredHistory history =
          of(
              sheet,
              Name.texts(layout.keys()).stream().map(Formula::ofColumn).toList(),
              columns,
              openEnd,
              context);
      Optional<Loss> loss =
          TypedColumn.repeat(openEnd, 1).firstMovedBy(history.periods.type(), context.settings());
      if (loss.isPresent()) {
        throw INVALID_PERIOD
            .error(
                "No end in %s can equal OPEN END: %s. Give the value as the column holds it.",
                layout.to().text(), loss.get())
            .at(layout.to().position());
      }
      return history;
    }
    if (table != null && table.role() instanceof SnapshotRole snapshot) {
      return of(sheet, snapshot.options().key(), columns, declaredOpenEnd(table, context), context);
    }
    Validity validity = table == null ? null : table.validity();
    if (table == null || validity == null) {
      throw INVALID_QUERY
          .error(
              "%s declares no key and period. Name them: KEYS (id) PERIOD (valid_from, valid_to).",
              context.names().written(name))
          .at(name.position());
    }
    List<String> bounds = table.namesOf(List.of(validity.from(), validity.to()));
    columns.put(Meta.DBT_VALID_FROM, bounds.get(0));
    columns.put(Meta.DBT_VALID_TO, bounds.get(1));
    List<Formula> key = table.namesOf(validity.keys()).stream().map(Formula::ofColumn).toList();
    return of(sheet, key, columns, declaredOpenEnd(table, context), context);
  }

  /** A snapshot, or a table that dbt itself wrote under its default names. */
  static StoredHistory ofSnapshot(ObjectName name, StatementContext context) {
    TableDefinition table = definition(name, context);
    Sheet sheet = read(name, context);
    Map<Meta, String> columns = metaColumns(sheet, table);
    for (Meta meta : Meta.values()) {
      if (meta != Meta.DBT_IS_DELETED && !columns.containsKey(meta)) {
        throw WRONG_OBJECT_TYPE
            .error(
                "%s is not a snapshot: it has no column %s.", context.names().written(name), meta)
            .at(name.position());
      }
    }
    return of(sheet, List.of(), columns, declaredOpenEnd(table, context), context);
  }

  private static StoredHistory of(
      Sheet sheet,
      List<Formula> key,
      Map<Meta, String> columns,
      Value openEnd,
      StatementContext context) {
    TypedColumn from =
        sheet.get(columns.getOrDefault(Meta.DBT_VALID_FROM, Meta.DBT_VALID_FROM.name()));
    TypedColumn to = sheet.get(columns.getOrDefault(Meta.DBT_VALID_TO, Meta.DBT_VALID_TO.name()));
    return new StoredHistory(
        sheet, key, columns, Periods.of(from, to, openEnd, context.settings()));
  }

  private static @Nullable TableDefinition definition(ObjectName name, StatementContext context) {
    return context.names().relation(name).definition() instanceof TableDefinition table
        ? table
        : null;
  }

  private static Sheet read(ObjectName name, StatementContext context) {
    return Sheet.of(context.query(SelectBuilder.allFrom(TableReference.of(name))));
  }

  private static Map<Meta, String> metaColumns(Sheet sheet, @Nullable TableDefinition table) {
    Map<Meta, String> columns = new EnumMap<>(Meta.class);
    for (Meta meta : Meta.values()) {
      String name =
          table != null && table.role() instanceof SnapshotRole snapshot
              ? snapshot.options().nameOf(meta)
              : meta.name();
      if (sheet.has(name)) {
        columns.put(meta, name);
      }
    }
    return columns;
  }

  private static Value declaredOpenEnd(@Nullable TableDefinition table, StatementContext context) {
    if (table != null
        && table.role() instanceof SnapshotRole snapshot
        && snapshot.options().openEnd() != null) {
      return snapshot.options().openEnd().constant(context);
    }
    Validity validity = table == null ? null : table.validity();
    return table == null || validity == null
        ? Value.NULL
        : new Value(
            table.columns().get(table.indexOfField(validity.to())).type(), validity.openEnd());
  }

  /** The column in one of dbt's roles, if there is one. */
  Optional<TypedColumn> meta(Meta meta) {
    return Optional.ofNullable(metaColumns.get(meta)).map(sheet::get);
  }

  /** The ends as the rows show them, where {@link #periods} has null for an open one. */
  public TypedColumn shownEnds() {
    return meta(Meta.DBT_VALID_TO).orElseThrow();
  }

  /** The values of {@code dbt_scd_id}, if the table has it. */
  public Optional<TypedColumn> ids() {
    return meta(Meta.DBT_SCD_ID);
  }

  public boolean isMeta(String column) {
    return metaColumns.containsValue(column);
  }

  public boolean isTombstone(int row) {
    return meta(Meta.DBT_IS_DELETED)
        .map(marks -> marks.at(row).value())
        .filter(mark -> mark.equals(Meta.DELETED) || mark.equals(true))
        .isPresent();
  }
}
