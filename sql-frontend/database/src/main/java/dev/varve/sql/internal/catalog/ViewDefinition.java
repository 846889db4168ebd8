package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A view. Its query is planned at each use, with names completed by the view's own schema.
 *
 * @param fields the columns as they were at creation. Their names and number stay fixed
 * @param queryNames what the query itself called them. A {@code *} that gives others breaks the
 *     view
 * @param comments by the name of the column
 * @param tracked whether change tracking is on for the view itself
 */
public record ViewDefinition(
    Fragment query,
    List<Field> fields,
    List<String> queryNames,
    Map<String, String> comments,
    boolean tracked,
    List<PolicyUse> policies,
    @Nullable Materialized materialized)
    implements Definition {
  /**
   * What a materialized view has besides. It stores no rows: they are always current anyway.
   *
   * @param table the id of its base table
   * @param tableName what the query calls that table, without its schema
   * @param columns those that the table had when the view was created
   */
  public record Materialized(long table, String tableName, List<Field> columns, boolean suspended) {
    public static Materialized over(SchemaObject<?> table) {
      return new Materialized(table.id(), table.name().last(), columnsOf(table), false);
    }

    private static List<Field> columnsOf(SchemaObject<?> table) {
      return ((TableDefinition) table.definition())
          .columns().stream().map(column -> new Field(column.name(), column.type())).toList();
    }

    /** Why the view cannot be read, if it cannot. */
    public Optional<String> fault(Catalog catalog) {
      Optional<SchemaObject<?>> base =
          catalog.object(table).filter(one -> one.name().last().equals(tableName));
      if (base.isEmpty()) {
        return Optional.of("its table was dropped, replaced or renamed. Create the view again");
      } else if (!columnsOf(base.get()).containsAll(columns)) {
        return Optional.of("a column of its table was changed or dropped. Create the view again");
      }
      return suspended
          ? Optional.of("it is suspended. Use ALTER MATERIALIZED VIEW ... RESUME")
          : Optional.empty();
    }
  }

  @Override
  public boolean isA(ObjectKind kind) {
    return kind == ObjectKind.VIEW
        || (kind == ObjectKind.MATERIALIZED_VIEW && materialized != null);
  }

  @Override
  public ViewDefinition cloned(Cloning cloning) {
    return withPolicies(PolicyUse.cloned(policies, cloning))
        .withMaterialized(
            materialized == null
                ? null
                : new Materialized(
                    cloning.idOf(materialized.table),
                    materialized.tableName,
                    materialized.columns,
                    materialized.suspended));
  }

  public ViewDefinition withPolicies(List<PolicyUse> value) {
    return new ViewDefinition(query, fields, queryNames, comments, tracked, value, materialized);
  }

  public ViewDefinition withMaterialized(@Nullable Materialized value) {
    return new ViewDefinition(query, fields, queryNames, comments, tracked, policies, value);
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.VIEW;
  }

  public ViewDefinition withTracked(boolean value) {
    return new ViewDefinition(query, fields, queryNames, comments, value, policies, materialized);
  }

  /** With a column's comment set, or for null removed. */
  public ViewDefinition withComment(String column, @Nullable String comment) {
    Map<String, String> changed = new HashMap<>(comments);
    changed.compute(column, (name, old) -> comment);
    return new ViewDefinition(
        query, fields, queryNames, Map.copyOf(changed), tracked, policies, materialized);
  }

  /** The {@link #fields} as listings show them. */
  @Override
  public List<TableColumn> columns() {
    return TableColumn.of(fields).stream()
        .map(column -> column.withComment(comments.get(column.name())))
        .toList();
  }
}
