package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;

/** IN with a list of constants, by hashing. */
public record InList(Expression operand, List<Expression> items) implements Expression {
  private static final int ITEMS_SHOWN = 5;

  /** The first operand IN the others. */
  public static Expression of(List<Expression> operands, SourceLocation site) {
    Expression operand = operands.get(0);
    List<Expression> items =
        operands.stream().skip(1).map(item -> Comparison.beside(operand.type(), item)).toList();
    List<SqlType> types =
        items.stream()
            .filter(item -> !item.type().equals(SqlType.NULL))
            .map(item -> Coercion.comparisonType(operand.type(), item.type()))
            .distinct()
            .toList();
    boolean comparedAlike = types.stream().map(SqlType::kind).distinct().count() == 1;
    if (!comparedAlike || !items.stream().allMatch(Expression::isConstant)) {
      return Junction.or(
          items.stream()
              .<Expression>map(item -> Comparison.of(Comparison.Test.EQUAL, operand, item, site))
              .toList());
    }
    SqlType type = types.stream().reduce(Coercion::comparisonType).orElseThrow();
    return new InList(Conversion.of(operand, type, site), Conversion.ofAll(items, type, site));
  }

  @Override
  public SqlType type() {
    return SqlType.BOOLEAN;
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    if (input.isEmpty()) {
      return Column.nulls(0);
    }
    ColumnBuilder members = new ColumnBuilder(items.size());
    items.forEach(item -> members.add(item.cell(run)));
    return new Membership(RowBatch.of(items.size(), members.build()))
        .test(RowBatch.of(input.size(), operand.evaluate(input, run)));
  }

  @Override
  public String toString() {
    String shown = Expression.list(items.subList(0, Math.min(ITEMS_SHOWN, items.size())));
    return operand + " IN (" + shown + (items.size() > ITEMS_SHOWN ? ", ...)" : ")");
  }
}
