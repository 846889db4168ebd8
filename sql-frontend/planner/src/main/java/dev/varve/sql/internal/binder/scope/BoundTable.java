package dev.varve.sql.internal.binder.scope;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.algebra.Algebra;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Conversion;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/**
 * The result of a query or a FROM item: either algebra that filters can still move into, or not.
 */
public sealed interface BoundTable {
  List<Field> fields();

  /** For one use as an input of a block. */
  RelNode toAlgebra(Algebra algebra);

  Compiled compile(Algebra algebra);

  BoundTable withFields(List<Field> fields);

  /** The table under the column names of an alias or a view, which may leave later ones alone. */
  default BoundTable renamed(List<String> names, String owner) {
    if (names.size() > fields().size()) {
      throw INVALID_QUERY.error(
          "%s names %d columns, but has only %d.", owner, names.size(), fields().size());
    }
    List<Field> renamed = new ArrayList<>(fields());
    for (int i = 0; i < names.size(); i++) {
      renamed.set(i, new Field(names.get(i), renamed.get(i).type()));
    }
    return withFields(renamed);
  }

  default List<String> names() {
    return fields().stream().map(Field::name).toList();
  }

  default List<SqlType> types() {
    return fields().stream().map(Field::type).toList();
  }

  /** An expression that reads each column. */
  default List<Expression> columns() {
    return IntStream.range(0, fields().size())
        .<Expression>mapToObj(i -> new ColumnRef(i, fields().get(i).name(), fields().get(i).type()))
        .toList();
  }

  /** This table compiled, with its columns cast to the given types. */
  default Compiled compileAs(List<SqlType> types, Algebra algebra, SourceLocation site) {
    Compiled compiled = compile(algebra);
    if (types.equals(types())) {
      return compiled;
    }
    List<Expression> converted = site.guard(() -> Conversion.ofEach(columns(), types, site));
    return compiled.then(input -> Project.of(input, converted));
  }

  record Open(RelNode rows, List<Field> fields) implements BoundTable {
    @Override
    public RelNode toAlgebra(Algebra algebra) {
      return rows;
    }

    @Override
    public Compiled compile(Algebra algebra) {
      return algebra.compile(rows);
    }

    @Override
    public BoundTable withFields(List<Field> fields) {
      return new Open(rows, fields);
    }
  }

  record Sealed(Compiled compiled, List<Field> fields) implements BoundTable {
    @Override
    public RelNode toAlgebra(Algebra algebra) {
      return algebra.leaf(compiled, fields);
    }

    @Override
    public Compiled compile(Algebra algebra) {
      return compiled;
    }

    @Override
    public BoundTable withFields(List<Field> fields) {
      return new Sealed(compiled, fields);
    }
  }
}
