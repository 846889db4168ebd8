package dev.varve.sql.internal.binder;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.CalciteTypes;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.syntax.query.UnionByName;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;

/** Resolves UNION, INTERSECT and EXCEPT. */
final class SetOperationBinder {
  private SetOperationBinder() {}

  static BoundTable resolve(SqlCall call, Scope scope) {
    boolean isUnion = call.getKind() == SqlKind.UNION;
    List<BoundTable> branches =
        (isUnion ? ExpressionBinder.chain(call) : call.getOperandList())
            .stream().map(scope::resolve).toList();
    if (!isUnion) {
      return combine(
          branches,
          call,
          scope,
          inputs ->
              call.getKind() == SqlKind.INTERSECT
                  ? LogicalIntersect.create(inputs, false)
                  : LogicalMinus.create(inputs, false));
    }
    boolean all = ((SqlSetOperator) call.getOperator()).isAll();
    return combine(
        call.getOperator() instanceof UnionByName ? aligned(branches, call, scope) : branches,
        call,
        scope,
        inputs -> LogicalUnion.create(inputs, all));
  }

  /** Gives every branch the columns of all, in the order in which they first appear. */
  private static List<BoundTable> aligned(List<BoundTable> branches, SqlNode at, Scope scope) {
    List<String> names =
        branches.stream().flatMap(branch -> branch.names().stream()).distinct().toList();
    List<BoundTable> aligned = new ArrayList<>();
    for (BoundTable branch : branches) {
      Map<String, RexNode> own = new HashMap<>();
      for (String name : branch.names()) {
        if (own.put(name, Algebra.column(branch.rows(), own.size())) != null) {
          throw scope.error(
              at, AMBIGUOUS_COLUMN.error("A branch of the UNION has two columns called %s.", name));
        }
      }
      RexNode absent = Operations.literal(Value.NULL);
      List<RexNode> columns = names.stream().map(name -> own.getOrDefault(name, absent)).toList();
      List<Field> fields =
          Streams.zip(names.stream(), columns.stream().map(CalciteTypes::typeOf), Field::new)
              .toList();
      aligned.add(new BoundTable(Algebra.project(branch.rows(), columns, names), fields));
    }
    return aligned;
  }

  static BoundTable unionAll(List<BoundTable> branches, SqlNode at, Scope scope) {
    return combine(branches, at, scope, Algebra::unionAll);
  }

  /** The names of the first branch's columns, with types that hold those of all. */
  static List<Field> commonFields(List<BoundTable> branches, SourceLocation site) {
    List<Field> first = branches.get(0).fields();
    for (int i = 1; i < branches.size(); i++) {
      int width = branches.get(i).fields().size();
      if (width != first.size()) {
        throw site.locate(
            INVALID_QUERY.error(
                "The branches of a set operation need equally many columns, but the first has %d and"
                    + " branch %d has %d.",
                first.size(), i + 1, width));
      }
    }
    List<Field> fields = new ArrayList<>();
    for (Field field : first) {
      int column = fields.size();
      List<SqlType> types = Lists.transform(branches, branch -> branch.fields().get(column).type());
      try {
        fields.add(new Field(field.name(), Coercion.commonType(types)));
      } catch (SqlError e) {
        throw site.locate(e.inside("column " + field.name()));
      }
    }
    return fields;
  }

  private static BoundTable combine(
      List<BoundTable> branches,
      SqlNode at,
      Scope scope,
      Function<List<RelNode>, RelNode> operation) {
    List<Field> fields = commonFields(branches, scope.site(at));
    List<SqlType> types = fields.stream().map(Field::type).toList();
    Terms terms = new Terms(scope);
    List<RelNode> inputs =
        branches.stream().map(branch -> branch.castTo(types, terms, at)).toList();
    return new BoundTable(operation.apply(inputs), fields);
  }
}
