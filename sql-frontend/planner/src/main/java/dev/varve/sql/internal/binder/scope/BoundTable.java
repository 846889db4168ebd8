package dev.varve.sql.internal.binder.scope;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.LogicalShared;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;

/**
 * The plan of a query or a FROM item.
 *
 * @param fields its columns, under the names that SQL sees, which may repeat
 */
public record BoundTable(RelNode rows, List<Field> fields) {
  /** The table under the column names of an alias or a view, which may leave later ones alone. */
  public BoundTable renamed(List<String> names, String owner) {
    if (names.size() > fields.size()) {
      throw INVALID_QUERY.error(
          "%s names %d columns, but has only %d.", owner, names.size(), fields.size());
    }
    List<Field> renamed = new ArrayList<>(fields);
    for (int i = 0; i < names.size(); i++) {
      renamed.set(i, new Field(names.get(i), renamed.get(i).type()));
    }
    return new BoundTable(rows, renamed);
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  public List<SqlType> types() {
    return fields.stream().map(Field::type).toList();
  }

  /** The table as a shared result, which is computed once however often it is read. */
  public BoundTable shared(String name) {
    return new BoundTable(new LogicalShared(name, rows), fields);
  }

  /** Only the leading columns. */
  public BoundTable leading(int width) {
    return width == fields.size()
        ? this
        : new BoundTable(
            Algebra.project(rows, Algebra.columns(rows, 0, width)), fields.subList(0, width));
  }

  /** The rows, with their columns cast to the given types. */
  public RelNode castTo(List<SqlType> types, Terms terms, SqlNode at) {
    if (types.equals(types())) {
      return rows;
    }
    List<RexNode> columns = new ArrayList<>();
    for (Field field : fields) {
      int index = columns.size();
      columns.add(terms.cast(BoundExpression.column(index, field), types.get(index), at).node());
    }
    return Algebra.project(rows, columns, names());
  }
}
