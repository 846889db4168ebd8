package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.function.Argument;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An expression with one value for all rows, which is worked out once and only if there is one. */
public interface Constant extends Expression {
  @Override
  @Nullable Object cell(Execution run);

  @Override
  default Column evaluate(RowBatch input, Execution run) {
    return input.isEmpty() ? Column.nulls(0) : Column.repeat(cell(run), input.size());
  }

  @Override
  default boolean isConstant() {
    return true;
  }

  /** An expression that is not volatile, as a constant if all its operands are. */
  static Expression folded(Expression expression, List<Expression> operands) {
    return !expression.isConstant() && operands.stream().allMatch(Expression::isConstant)
        ? new Folded(expression)
        : expression;
  }

  /** A value written in the statement. */
  record Literal(Value value) implements Constant {
    public static final Literal NULL = new Literal(new Value(SqlType.NULL, null));

    @Override
    public SqlType type() {
      return value.type();
    }

    @Override
    public @Nullable Object cell(Execution run) {
      return value.cell();
    }

    @Override
    public Argument asArgument() {
      return Argument.of(value);
    }

    @Override
    public String toString() {
      Object shown = value.value();
      return shown instanceof String text
          ? "'" + text.replace("'", "''") + "'"
          : String.valueOf(shown).toUpperCase(Locale.ROOT);
    }
  }

  /** A session variable. */
  record Variable(String name, SqlType type) implements Constant {
    @Override
    public @Nullable Object cell(Execution run) {
      return run.environment().variable(name).cell();
    }

    @Override
    public String toString() {
      return "$" + name;
    }
  }

  /** A parameter of a prepared statement. */
  record Parameter(int index, SqlType type) implements Constant {
    @Override
    public @Nullable Object cell(Execution run) {
      return run.environment().parameter(index).cell();
    }

    @Override
    public String toString() {
      return ":" + (index + 1);
    }
  }

  /** A column of the enclosing query's current row. */
  record OuterRef(Correlation correlation, int index, String name, SqlType type)
      implements Constant {
    @Override
    public @Nullable Object cell(Execution run) {
      return run.bound(correlation).column(index).get(0);
    }

    @Override
    public String toString() {
      return "outer " + name;
    }
  }

  /** An expression of constants alone. */
  record Folded(Expression expression) implements Constant {
    @Override
    public SqlType type() {
      return expression.type();
    }

    @Override
    public @Nullable Object cell(Execution run) {
      return expression.cell(run);
    }

    @Override
    public String toString() {
      return expression.toString();
    }
  }
}
