package dev.varve.sql.internal.resolve;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Site;
import dev.varve.sql.internal.operator.Distinct;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.SetComparison;
import dev.varve.sql.internal.operator.UnionAll;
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

/** Resolves UNION, INTERSECT and EXCEPT. */
final class SetOperations {
  private SetOperations() {}

  static Table resolve(SqlCall call, Scope scope) {
    boolean all = ((SqlSetOperator) call.getOperator()).isAll();
    if (call.getKind() != SqlKind.UNION || !all) {
      scope.checkTrackable(call.getOperator().getName(), call);
    }
    if (call.getKind() == SqlKind.UNION) {
      List<SqlNode> branches = Expressions.chain(call);
      Tracking tracking = scope.tracking();
      Table union =
          unionAll(
              tracking == null
                  ? branches.stream().map(branch -> Queries.resolve(branch, scope)).toList()
                  : tracking.branches(branches, scope),
              call,
              scope);
      return all
          ? union
          : new Table.Sealed(union.compile(scope.algebra()).then(Distinct::new), union.fields());
    }
    if (all) {
      throw scope.error(
          call, NOT_SUPPORTED.error("%s is not supported.", call.getOperator().getName()));
    }
    List<Table> sides =
        call.getOperandList().stream().map(side -> Queries.resolve(side, scope)).toList();
    SetComparison.Kind kind =
        call.getKind() == SqlKind.INTERSECT
            ? SetComparison.Kind.INTERSECT
            : SetComparison.Kind.EXCEPT;
    return combine(
        sides, call, scope, inputs -> new SetComparison(kind, inputs.get(0), inputs.get(1)));
  }

  static Table unionAll(List<Table> branches, SqlNode at, Scope scope) {
    int width = branches.get(0).fields().size();
    return combine(branches, at, scope, inputs -> new UnionAll(width, inputs));
  }

  /** The names of the first branch's columns, with types that hold those of all. */
  static List<Field> commonFields(List<Table> branches, Site site) {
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

  private static Table combine(
      List<Table> branches, SqlNode at, Scope scope, Function<List<Operator>, Operator> maker) {
    Site site = scope.site(at);
    List<Field> fields = commonFields(branches, site);
    List<SqlType> types = fields.stream().map(Field::type).toList();
    List<Compiled> inputs =
        branches.stream().map(branch -> branch.compileAs(types, scope.algebra(), site)).toList();
    Operator combined = maker.apply(inputs.stream().map(Compiled::operator).toList());
    return new Table.Sealed(Compiled.of(combined, inputs), fields);
  }
}
