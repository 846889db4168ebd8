package dev.varve.sql.internal.function.aggregate;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.Conversions;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An aggregate with settled types. */
record Aggregate(List<SqlType> parameters, SqlType result, Supplier<Accumulator> accumulators)
    implements AggregateCall {

  /** Checks that the arguments suit the parameters. Anything may be passed as a VARIANT. */
  static AggregateCall of(
      CallSite site, SqlType result, List<SqlType> parameters, Supplier<Accumulator> accumulators) {
    site.requireCount(parameters.size(), parameters.size());
    List<SqlType> checked = new ArrayList<>();
    for (SqlType parameter : parameters) {
      checked.add(
          parameter.kind() == Kind.VARIANT ? parameter : site.coerced(checked.size(), parameter));
    }
    return new Aggregate(List.copyOf(checked), result, accumulators);
  }

  /**
   * An aggregate over Java values, which skips each row that has a null.
   *
   * @param start makes the state of an empty group
   * @param step adds the values of one row to the state
   * @param finish gives the result's Java value, or null, and leaves the state fit for more rows
   */
  static <S> AggregateCall folding(
      CallSite site,
      SqlType result,
      List<SqlType> parameters,
      Supplier<S> start,
      BiConsumer<S, Object[]> step,
      Finish<S> finish) {
    return of(
        site,
        result,
        parameters,
        () ->
            new Accumulator() {
              private final S state = start.get();

              @Override
              public void add(Column[] arguments, int row) {
                Object[] values = new Object[arguments.length];
                for (int i = 0; i < values.length; i++) {
                  Object value = parameters.get(i).value(arguments[i].get(row));
                  if (value == null) {
                    return;
                  }
                  values[i] = value;
                }
                step.accept(state, values);
              }

              @Override
              public @Nullable Object result() {
                Object value = finish.apply(state);
                return result.cell(
                    value instanceof BigDecimal number
                        ? Conversions.convert(number, result, Formats.DEFAULT)
                        : value);
              }
            });
  }

  interface Finish<S> {
    @Nullable Object apply(S state);
  }

  @Override
  public Accumulator accumulator() {
    return accumulators.get();
  }
}
