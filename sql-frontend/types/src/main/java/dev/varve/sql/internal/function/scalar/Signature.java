package dev.varve.sql.internal.function.scalar;

import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.function.ScalarCall;
import dev.varve.sql.internal.function.scalar.Parameter.Binding;
import dev.varve.sql.internal.function.scalar.Parameter.Reader;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function with settled types.
 *
 * @param value takes all the arguments and gives the result's Java value
 * @param shortcut gets to the same results without allocating, where the cells are narrow
 */
record Signature(SqlType result, Parameter<?> value, @Nullable Shortcut shortcut)
    implements Overloads {

  /** Maps the cells of the last one or two arguments to a cell, or declines with NOT_NARROW. */
  record Shortcut(int operands, LongBinaryOperator operator) {}

  Signature narrow(LongUnaryOperator onLastArgument) {
    return new Signature(
        result, value, new Shortcut(1, (cell, same) -> onLastArgument.applyAsLong(cell)));
  }

  Signature narrow(LongBinaryOperator onLastTwoArguments) {
    return new Signature(result, value, new Shortcut(2, onLastTwoArguments));
  }

  @Override
  public Signature resolve(CallSite site) {
    return this;
  }

  ScalarCall bind(CallSite site) {
    site.requireCount(value.leastArguments, value.mostArguments);
    Binding binding = new Binding(site);
    Reader<?> reader = value.bind(binding);
    return new BoundCall(
        site.name(), List.copyOf(binding.types), result, binding.volatility, reader, shortcut);
  }
}
