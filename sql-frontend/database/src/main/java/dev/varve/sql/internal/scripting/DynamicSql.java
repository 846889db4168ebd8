package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.Steps;
import dev.varve.sql.internal.syntax.statement.ScriptStep;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.function.BiFunction;

/** The text of an EXECUTE IMMEDIATE, and the values for its parameters. */
record DynamicSql(String text, List<Value> using) {
  static DynamicSql of(ScriptStep.Dynamic step, List<Value> parameters, Steps steps) {
    return steps.inspect(
        parameters,
        context -> {
          Value text = context.evaluate(step.text()).castTo(SqlType.VARCHAR, context.settings());
          if (!(text.value() instanceof String sql)) {
            throw INVALID_ARGUMENT.error("The text of EXECUTE IMMEDIATE is NULL.");
          }
          return new DynamicSql(sql, step.using().stream().map(context::evaluate).toList());
        });
  }

  <T> T run(BiFunction<Statement, List<Value>, T> runner) {
    try {
      return runner.apply(Parser.parse(text), using);
    } catch (SqlError e) {
      throw e.inside("the text of EXECUTE IMMEDIATE");
    }
  }
}
