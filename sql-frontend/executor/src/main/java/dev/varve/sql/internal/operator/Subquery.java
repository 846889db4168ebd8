package dev.varve.sql.internal.operator;

import com.google.common.collect.ObjectArrays;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.order.Groups;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * A subquery in an expression. It runs once for each distinct set of the outer values that it uses;
 * with none, once for as long as the enclosing queries' values stay the same.
 *
 * @param arguments the outer values, with which {@code correlation} is filled
 * @param operands the values that are compared with the result, for IN, ANY and ALL
 * @param enclosing the correlations of queries further out that the result depends on
 */
public record Subquery(
    String name,
    SubqueryUse use,
    Operator plan,
    Correlation correlation,
    List<Expression> arguments,
    List<Expression> operands,
    Set<Correlation> enclosing,
    SourceLocation site)
    implements Expression {

  @Override
  public SqlType type() {
    return use.type();
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    if (input.isEmpty()) {
      return Column.nulls(0);
    }
    RowBatch compared = RowBatch.of(input.size(), Expression.evaluateAll(operands, input, run));
    if (arguments.isEmpty()) {
      Execution scope = run.scopeOf(enclosing);
      return scope.state(this, SubqueryUse.Answer.class, () -> answer(scope)).of(compared);
    }
    Groups bindings = indistinguishable(arguments, input, run);
    Execution all = run.bind(correlation, bindings.keys());
    ColumnBuilder result = ColumnBuilder.ofNulls(input.size());
    for (int group = 0; group < bindings.count(); group++) {
      run.environment().checkInterrupted();
      int[] rows = bindings.rowsOf(group);
      result.setAll(rows, answer(all.narrowTo(group)).of(compared.pick(rows)));
    }
    return result.build();
  }

  /**
   * The rows that nothing which reads only some values can tell apart. Equal is not enough for two
   * offsets of one instant, a variant's integer and double, or collated texts.
   */
  public static Groups indistinguishable(List<Expression> values, RowBatch input, Execution run) {
    Column[] key = Expression.evaluateAll(values, input, run);
    if (values.stream()
        .map(Expression::type)
        .anyMatch(
            type ->
                type.kind() == SqlType.Kind.TIMESTAMP_TZ
                    || type.isSemiStructured()
                    || type.collation() != null)) {
      key = ObjectArrays.concat(key, Column.wrap(LongStream.range(0, input.size()).toArray()));
    }
    return new Groups(key, input.size());
  }

  private SubqueryUse.Answer answer(Execution run) {
    return use.answer(use.read(plan, run), site);
  }

  @Override
  public String toString() {
    return use.describe(Expression.list(operands), name);
  }
}
