package dev.varve.sql.internal.binder;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.ViewChangePlanner;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Distinct;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.operator.SetComparison;
import dev.varve.sql.internal.operator.UnionAll;
import dev.varve.sql.internal.syntax.query.UnionByName;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Resolves UNION, INTERSECT and EXCEPT. */
final class SetOperationBinder {
  private SetOperationBinder() {}

  static BoundTable resolve(SqlCall call, Scope scope) {
    boolean all = ((SqlSetOperator) call.getOperator()).isAll();
    if (!call.getOperator().equals(SqlStdOperatorTable.UNION_ALL)) {
      scope.checkTrackable(call.getOperator().getName(), call);
    }
    if (call.getKind() == SqlKind.UNION) {
      List<SqlNode> branches = ExpressionBinder.chain(call);
      ViewChangePlanner tracking = scope.tracking();
      List<BoundTable> tables =
          tracking == null
              ? branches.stream().map(branch -> QueryBinder.resolve(branch, scope)).toList()
              : tracking.branches(branches, scope);
      boolean byName = call.getOperator() instanceof UnionByName;
      BoundTable union = unionAll(byName ? aligned(tables, call, scope) : tables, call, scope);
      return all
          ? union
          : new BoundTable.Sealed(
              union.compile(scope.algebra()).then(Distinct::new), union.fields());
    }
    List<BoundTable> sides =
        call.getOperandList().stream().map(side -> QueryBinder.resolve(side, scope)).toList();
    SetComparison.Kind kind =
        call.getKind() == SqlKind.INTERSECT
            ? SetComparison.Kind.INTERSECT
            : SetComparison.Kind.EXCEPT;
    return combine(
        sides, call, scope, inputs -> new SetComparison(kind, inputs.get(0), inputs.get(1)));
  }

  /** Gives every branch the columns of all, in the order in which they first appear. */
  private static List<BoundTable> aligned(List<BoundTable> branches, SqlNode at, Scope scope) {
    List<String> names =
        branches.stream().flatMap(branch -> branch.names().stream()).distinct().toList();
    List<BoundTable> aligned = new ArrayList<>();
    for (BoundTable branch : branches) {
      List<String> own = branch.names();
      List<Expression> ownColumns = branch.columns();
      List<Expression> columns = new ArrayList<>();
      List<Field> fields = new ArrayList<>();
      for (String name : names) {
        int index = own.indexOf(name);
        if (index != own.lastIndexOf(name)) {
          throw scope.error(
              at, AMBIGUOUS_COLUMN.error("A branch of the UNION has two columns called %s.", name));
        }
        Expression column = index < 0 ? Constant.Literal.NULL : ownColumns.get(index);
        columns.add(column);
        fields.add(new Field(name, column.type()));
      }
      Compiled rows = branch.compile(scope.algebra()).then(input -> Project.of(input, columns));
      aligned.add(new BoundTable.Sealed(rows, fields));
    }
    return aligned;
  }

  static BoundTable unionAll(List<BoundTable> branches, SqlNode at, Scope scope) {
    int width = branches.get(0).fields().size();
    return combine(branches, at, scope, inputs -> new UnionAll(width, inputs));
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
      Function<List<Operator>, Operator> maker) {
    SourceLocation site = scope.site(at);
    List<Field> fields = commonFields(branches, site);
    List<SqlType> types = fields.stream().map(Field::type).toList();
    List<Compiled> inputs =
        branches.stream().map(branch -> branch.compileAs(types, scope.algebra(), site)).toList();
    Operator combined = maker.apply(inputs.stream().map(Compiled::operator).toList());
    return new BoundTable.Sealed(Compiled.of(combined, inputs), fields);
  }
}
