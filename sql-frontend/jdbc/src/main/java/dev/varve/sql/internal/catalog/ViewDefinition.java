package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Field;
import java.util.List;

/**
 * A view. Its query is planned at each use, with names completed by the view's own schema.
 *
 * @param fields the columns as they were at creation. Their names and number stay fixed
 * @param queryNames what the query itself called them. A {@code *} that gives others breaks the
 *     view
 * @param tracked whether change tracking is on for the view itself
 */
public record ViewDefinition(
    Fragment query, List<Field> fields, List<String> queryNames, boolean tracked)
    implements Definition {

  @Override
  public ObjectKind kind() {
    return ObjectKind.VIEW;
  }

  public ViewDefinition withTracked(boolean value) {
    return new ViewDefinition(query, fields, queryNames, value);
  }
}
