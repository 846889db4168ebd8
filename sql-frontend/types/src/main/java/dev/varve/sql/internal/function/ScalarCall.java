package dev.varve.sql.internal.function;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;

/** A scalar function bound to the types of its arguments. Any thread may evaluate it. */
public interface ScalarCall {
  /** One type for each argument, which the caller casts it to. */
  List<SqlType> parameters();

  SqlType result();

  Volatility volatility();

  /** The result for the first {@code size} rows of the arguments. */
  Column evaluate(Column[] arguments, int size, FunctionContext context);

  /** The same for a batch that follows {@code firstRow} other rows, which SEQ8 must count. */
  default Column evaluate(Column[] arguments, int size, long firstRow, FunctionContext context) {
    return evaluate(arguments, size, context);
  }
}
