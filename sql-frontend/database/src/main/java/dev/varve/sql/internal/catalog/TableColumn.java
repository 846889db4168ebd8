package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Collation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a stored table.
 *
 * @param field where the table's storage keeps it. Fields are never reused or renumbered, so this
 *     also identifies the column through renames and drops
 * @param expression set for a virtual column, which is worked out when it is read. Its field holds
 *     NULL
 */
public record TableColumn(
    String name,
    SqlType type,
    int field,
    boolean notNull,
    @Nullable ColumnDefault defaultValue,
    @Nullable String comment,
    @Nullable Fragment expression) {

  /** A column that takes NULL and has no default. One of untyped NULLs holds text. */
  public static TableColumn of(Field column, int field) {
    SqlType type = column.type().kind() == SqlType.Kind.NULL ? SqlType.VARCHAR : column.type();
    Collation collation = type.collation();
    type = collation == null ? type : type.collated(collation.withExplicit(false));
    return new TableColumn(column.name(), type, field, false, null, null, null);
  }

  /** Bare columns, stored in the order given. */
  public static List<TableColumn> of(List<Field> columns) {
    TableColumn[] bare = new TableColumn[columns.size()];
    Arrays.setAll(bare, field -> of(columns.get(field), field));
    return List.of(bare);
  }

  public TableColumn withName(String newName) {
    return new TableColumn(newName, type, field, notNull, defaultValue, comment, expression);
  }

  public TableColumn withType(SqlType newType) {
    return new TableColumn(name, newType, field, notNull, defaultValue, comment, expression);
  }

  public TableColumn withNotNull(boolean newNotNull) {
    return new TableColumn(name, type, field, newNotNull, defaultValue, comment, expression);
  }

  public TableColumn withDefault(@Nullable ColumnDefault newDefault) {
    return new TableColumn(name, type, field, notNull, newDefault, comment, expression);
  }

  public TableColumn withComment(@Nullable String newComment) {
    return new TableColumn(name, type, field, notNull, defaultValue, newComment, expression);
  }

  public TableColumn withExpression(@Nullable Fragment newExpression) {
    return new TableColumn(name, type, field, notNull, defaultValue, comment, newExpression);
  }

  public boolean isVirtual() {
    return expression != null;
  }
}
