package dev.varve.sql.internal.function.scalar;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;

import com.google.common.collect.ObjectArrays;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.sql.internal.function.FunctionContext;
import dev.varve.sql.internal.function.FunctionLimits;
import dev.varve.sql.internal.function.ScalarCall;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.function.scalar.Parameter.Reader;
import dev.varve.sql.internal.function.scalar.Signature.Shortcut;
import dev.varve.sql.internal.type.Conversions;
import dev.varve.sql.internal.type.Moments;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Runs a declared function over columns: by its shortcut where it can, else by its body. */
record BoundCall(
    String name,
    List<SqlType> parameters,
    SqlType result,
    Volatility volatility,
    Reader<?> body,
    @Nullable Shortcut shortcut)
    implements ScalarCall {

  @Override
  public Column evaluate(Column[] arguments, int size, FunctionContext context) {
    return evaluate(arguments, size, 0, context);
  }

  /** The body of a volatile function finds {@code firstRow} in a column after its arguments. */
  @Override
  public Column evaluate(Column[] arguments, int size, long firstRow, FunctionContext context) {
    Column[] read =
        volatility == Volatility.VOLATILE
            ? ObjectArrays.concat(arguments, Column.of(firstRow))
            : arguments;
    ColumnBuilder cells = ColumnBuilder.ofNulls(size);
    for (int row = 0; row < size; row++) {
      long narrow = narrowCell(arguments, row);
      if (narrow == NOT_NARROW) {
        cells.set(row, cell(read, row, context));
      } else {
        cells.setNarrow(row, narrow);
      }
    }
    return cells.build();
  }

  private long narrowCell(Column[] arguments, int row) {
    if (shortcut == null) {
      return NOT_NARROW;
    }
    long left = arguments[arguments.length - shortcut.operands()].narrow(row);
    long right = arguments[arguments.length - 1].narrow(row);
    return left == NOT_NARROW || right == NOT_NARROW
        ? NOT_NARROW
        : shortcut.operator().applyAsLong(left, right);
  }

  private @Nullable Object cell(Column[] arguments, int row, FunctionContext context) {
    try {
      return result.cell(fitted(body.read(arguments, row, context)));
    } catch (ArithmeticException | DateTimeException e) {
      StringJoiner call = new StringJoiner(", ", name + "(", ")");
      for (int i = 0; i < parameters.size(); i++) {
        call.add(new Value(parameters.get(i), arguments[i].get(row)).toString());
      }
      throw OUT_OF_RANGE.error("%s is out of range.", call).causedBy(e);
    }
  }

  private @Nullable Object fitted(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return Conversions.fit(number, result);
    } else if (value instanceof ZonedDateTime moment) {
      return Moments.as(result, moment);
    } else if (value instanceof String text && text.length() > SqlType.DEFAULT_LENGTH) {
      FunctionLimits.checkText(CodePoints.length(text));
    } else if (value instanceof Variant variant) {
      return variant.defined();
    }
    return value;
  }
}
