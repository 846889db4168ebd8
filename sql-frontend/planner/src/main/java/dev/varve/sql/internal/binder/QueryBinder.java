package dev.varve.sql.internal.binder;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.binder.restriction.ValuesRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.logical.LogicalLimit;
import dev.varve.sql.internal.logical.LogicalTuples;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.jspecify.annotations.Nullable;

/** Resolves a query of any form. */
final class QueryBinder {
  private QueryBinder() {}

  static BoundTable resolve(SqlNode query, Scope scope) {
    scope.catalog().checkInterrupted();
    if (query instanceof SqlSelect select) {
      return new SelectBinder(select, List.of(), scope).resolve();
    }
    if (query instanceof SqlOrderBy ordered) {
      return ordered(ordered, scope);
    }
    if (query instanceof SqlWith with) {
      return resolve(with.body, Ctes.define(with, scope));
    }
    SqlCall call = (SqlCall) query;
    return call.getKind() == SqlKind.VALUES
        ? values(call, scope)
        : SetOperationBinder.resolve(call, scope);
  }

  private static BoundTable ordered(SqlOrderBy ordered, Scope scope) {
    SqlSelect select =
        ordered.query instanceof SqlSelect own ? own : SelectBuilder.allFrom(ordered.query);
    BoundTable table = new SelectBinder(select, ordered.orderList, scope).resolve();
    if (ordered.fetch == null && ordered.offset == null) {
      return table;
    }
    RexNode count = count(ordered.fetch, scope);
    RexNode offset = count(ordered.offset, scope);
    return new BoundTable(
        new LogicalLimit(table.rows(), count, offset, scope.site(ordered)), table.fields());
  }

  private static RexNode count(@Nullable SqlNode node, Scope scope) {
    if (node == null) {
      return Operations.literal(Value.NULL);
    }
    ExpressionBinder constants = ExpressionBinder.constants(scope);
    BoundExpression count = constants.rowValue(node, "LIMIT");
    boolean isWhole = node instanceof SqlNumericLiteral number && number.isInteger();
    return (isWhole ? count : constants.terms().cast(count, SqlType.INTEGER, node)).node();
  }

  private static BoundExpression entry(SqlNode entry, ExpressionBinder constants) {
    BoundExpression value = constants.rowValue(entry, "VALUES");
    ValuesRestrictions.checkEntry(entry, value.type());
    return value;
  }

  private static BoundTable values(SqlCall values, Scope scope) {
    ExpressionBinder constants = ExpressionBinder.constants(scope);
    List<List<BoundExpression>> rows = new ArrayList<>();
    for (SqlNode row : values.getOperandList()) {
      rows.add(
          ((SqlCall) row).getOperandList().stream().map(value -> entry(value, constants)).toList());
    }
    SourceLocation site = scope.site(values);
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int column = i;
      SqlType type =
          site.guard(
              () ->
                  Expression.commonType(
                      Lists.transform(rows, row -> row.get(column).expression())));
      fields.add(new Field("COLUMN" + (i + 1), type));
    }
    BiFunction<BoundExpression, Field, RexNode> cast =
        (value, field) -> constants.terms().cast(value, field.type(), values).node();
    List<List<RexNode>> tuples =
        rows.stream()
            .map(row -> Streams.zip(row.stream(), fields.stream(), cast).toList())
            .toList();
    return new BoundTable(new LogicalTuples(scope.cluster(), fields, tuples), fields);
  }
}
