package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    boolean tracked)
    implements Definition {

  @Override
  public ObjectKind kind() {
    return ObjectKind.VIEW;
  }

  public ViewDefinition withTracked(boolean value) {
    return new ViewDefinition(query, fields, queryNames, comments, value);
  }

  /** With a column's comment set, or for null removed. */
  public ViewDefinition withComment(String column, @Nullable String comment) {
    Map<String, String> changed = new HashMap<>(comments);
    changed.compute(column, (name, old) -> comment);
    return new ViewDefinition(query, fields, queryNames, Map.copyOf(changed), tracked);
  }

  /** The {@link #fields} as listings show them. */
  @Override
  public List<TableColumn> columns() {
    return TableColumn.of(fields).stream()
        .map(column -> column.withComment(comments.get(column.name())))
        .toList();
  }
}
