package dev.varve.sql.internal.physical;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rex.RexNode;

/** A compiled expression that stands outside a query, such as a default or a CHECK. */
public final class ExpressionPlan {
  private final Expression expression;
  private final List<Consumer<Execution>> openers;
  private final Volatility volatility;

  ExpressionPlan(RexNode node, List<Field> row, Volatility volatility, Compiler compiler) {
    this.expression = compiler.scalars(Lists.transform(row, Field::name)).compile(node);
    this.openers = compiler.scans().openers();
    this.volatility = volatility;
  }

  public SqlType type() {
    return expression.type();
  }

  /** That of the most volatile function that it calls. */
  public Volatility volatility() {
    return volatility;
  }

  /** Its value for each of the rows, which have the fields that it was planned for. */
  public Column evaluate(RowBatch rows, Environment environment) {
    Execution run = new Execution(environment);
    openers.forEach(opener -> opener.accept(run));
    return expression.evaluate(rows, run);
  }
}
