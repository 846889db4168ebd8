package dev.varve.sql.internal.binder;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.binder.restriction.ValuesRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Conversion;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Generated;
import dev.varve.sql.internal.operator.Limit;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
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
    scope.planning().namespace().checkInterrupted();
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
    scope.checkTrackable("LIMIT", ordered);
    Expression count = count(ordered.fetch, scope);
    Expression offset = count(ordered.offset, scope);
    Compiled rows = table.compile(scope.algebra());
    if (ordered.fetch instanceof SqlNumericLiteral number
        && number.getValueAs(BigDecimal.class).signum() == 0) {
      // It is how a query depends on tables, or shows its columns, without running.
      int width = table.fields().size();
      return new BoundTable.Sealed(
          Compiled.of(new Generated("No rows", 0, run -> RowBatch.empty(width))), table.fields());
    }
    return new BoundTable.Sealed(
        rows.then(input -> new Limit(input, count, offset, scope.site(ordered))), table.fields());
  }

  private static Expression count(@Nullable SqlNode node, Scope scope) {
    if (node == null) {
      return Constant.Literal.NULL;
    }
    ExpressionBinder constants = ExpressionBinder.constants(scope);
    return constants.terms().cast(constants.resolve(node), SqlType.INTEGER, node).expression();
  }

  private static BoundExpression entry(SqlNode entry, ExpressionBinder constants) {
    BoundExpression value = constants.rowValue(entry, "VALUES");
    ValuesRestrictions.checkEntry(entry, value.type());
    return value;
  }

  private static BoundTable values(SqlCall values, Scope scope) {
    scope.checkTrackable("VALUES", values);
    ExpressionBinder constants = ExpressionBinder.constants(scope);
    List<List<BoundExpression>> rows = new ArrayList<>();
    for (SqlNode row : values.getOperandList()) {
      scope.planning().namespace().checkInterrupted();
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
    List<SqlType> types = Lists.transform(fields, Field::type);
    List<List<Expression>> tuples =
        rows.stream()
            .map(row -> Conversion.ofEach(BoundExpression.expressions(row), types, site))
            .toList();
    return new BoundTable.Sealed(
        BoundExpression.runBy(
            Generated.values(tuples), rows.stream().flatMap(List::stream).toList()),
        fields);
  }
}
