package dev.varve.sql.internal.statement.dml.insert;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.binder.restriction.ValuesRestrictions;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.jspecify.annotations.Nullable;

/**
 * VALUES with expressions or DEFAULT. A VALUES query would first give each column one type, which
 * can lose digits. So the expressions are selected side by side instead.
 */
final class ComputedValues implements ValuesList {

  private final List<SqlNode> rows;
  private final Environment environment;
  private final @Nullable Plan plan;

  /** For each column, the numbers of the expressions in it. */
  private final List<RowNumbers> expressionsOf = new ArrayList<>();

  private @Nullable List<Value> results;

  ComputedValues(SqlCall values, StatementContext context) {
    rows = values.getOperandList();
    environment = context.environment();
    for (int column = 0; column < width(); column++) {
      expressionsOf.add(new RowNumbers());
    }
    List<SqlNode> expressions = new ArrayList<>();
    for (int row = 0; row < size(); row++) {
      for (int column = 0; column < width(); column++) {
        if (isComputed(entry(row, column))) {
          expressionsOf.get(column).add(expressions.size());
          expressions.add(entry(row, column));
        }
      }
    }
    if (expressions.isEmpty()) {
      plan = null;
      return;
    }
    plan = Planner.plan(values, () -> Nodes.select(expressions, null), context.namespace());
    Streams.forEachPair(
        expressions.stream(),
        plan.fields().stream().map(Field::type),
        ValuesRestrictions::checkEntry);
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public int width() {
    return ((SqlCall) rows.get(0)).operandCount();
  }

  @Override
  public Position position(int row, int column) {
    return Positions.of(entry(row, column));
  }

  @Override
  public @Nullable Value[] column(int column) {
    Value[] values = new Value[size()];
    int next = 0;
    for (int row = 0; row < values.length; row++) {
      SqlNode entry = entry(row, column);
      if (isComputed(entry)) {
        values[row] = results().get(expressionsOf.get(column).get(next++));
      } else if (entry instanceof SqlLiteral literal) {
        values[row] = valueOf(literal);
      }
    }
    return values;
  }

  @Override
  public List<Plan> plans() {
    return Stream.ofNullable(plan).toList();
  }

  private List<Value> results() {
    if (results == null) {
      results = new ArrayList<>();
      RowBatch row = requireNonNull(plan).run(environment);
      for (int i = 0; i < row.width(); i++) {
        results.add(new Value(plan.fields().get(i).type(), row.column(i).get(0)));
      }
    }
    return results;
  }

  private SqlNode entry(int row, int column) {
    return ((SqlCall) rows.get(row)).operand(column);
  }

  private static boolean isComputed(SqlNode entry) {
    boolean approximate = entry instanceof SqlNumericLiteral number && !number.isExact();
    return approximate || !(entry instanceof SqlLiteral || Nodes.isDefault(entry));
  }

  private static Value valueOf(SqlLiteral literal) {
    return Value.of(
        literal instanceof SqlCharStringLiteral
            ? literal.getValueAs(String.class)
            : literal.getValue());
  }
}
