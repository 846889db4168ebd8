package dev.varve.sql.internal.statement.show;

import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or a view, in a listing.
 *
 * @param position counted from 1
 */
record ListedColumn(SchemaObject<?> relation, int position, TableColumn column) {
  /** A view's columns are given as they were at its creation, so a broken view is no obstacle. */
  static List<ListedColumn> of(SchemaObject<?> relation) {
    List<TableColumn> columns = relation.definition().columns();
    List<ListedColumn> listed = new ArrayList<>();
    columns.forEach(column -> listed.add(new ListedColumn(relation, listed.size() + 1, column)));
    return listed;
  }

  SqlType type() {
    return column.type();
  }

  /** The default, unless it is an AUTOINCREMENT. */
  @Nullable String defaultText() {
    ColumnDefault value = column.defaultValue();
    return value == null || value instanceof ColumnDefault.Identity ? null : value.text();
  }

  Optional<ColumnDefault.Identity> identity() {
    return column.defaultValue() instanceof ColumnDefault.Identity identity
        ? Optional.of(identity)
        : Optional.empty();
  }

  String kind() {
    return column.isVirtual() ? "VIRTUAL_COLUMN" : "COLUMN";
  }

  @Nullable String expression() {
    Fragment expression = column.expression();
    return expression == null ? null : expression.text();
  }
}
