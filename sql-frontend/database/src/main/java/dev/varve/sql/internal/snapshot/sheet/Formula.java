package dev.varve.sql.internal.snapshot.sheet;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.physical.ExpressionPlan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlNode;

/**
 * An expression over a row: a key part, a version time or an open end.
 *
 * @param label what errors call it
 */
public record Formula(String label, SqlNode expression) {
  public static Formula parse(Option option, String text) {
    String label = option.name().toLowerCase(Locale.ROOT) + " '" + text + "'";
    try {
      return new Formula(label, Parser.parseExpression(text));
    } catch (SqlError e) {
      throw e.inside(label).at(option.position());
    }
  }

  public static Formula ofColumn(String name) {
    return new Formula(
        "the key " + name, Parser.parseExpression(QualifiedName.quoteIfNeeded(name)));
  }

  public TypedColumn over(Sheet sheet, StatementContext context) {
    try {
      ExpressionPlan plan = Planner.planExpression(expression, sheet.fields(), context.namespace());
      return new TypedColumn(plan.type(), plan.evaluate(sheet.rows(), context.environment()));
    } catch (SqlError e) {
      throw e.inside(label);
    }
  }

  public Value constant(StatementContext context) {
    return over(new Sheet(List.of(), RowBatch.of(1)), context).at(0);
  }
}
