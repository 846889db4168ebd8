package dev.varve.sql.internal.function.scalar;

import com.google.common.collect.Comparators;
import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.function.FunctionContext;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.function.scalar.Parameter.Binding;
import dev.varve.sql.internal.function.scalar.Parameter.Reader;
import dev.varve.sql.internal.type.Moments;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** The parameters that declarations are made of. */
final class Parameters {
  static final Parameter<String> TEXT = of(SqlType.VARCHAR, String.class);
  static final Parameter<Binary> BYTES = of(SqlType.BINARY, Binary.class);
  static final Parameter<Boolean> TRUTH = of(SqlType.BOOLEAN, Boolean.class);
  static final Parameter<Double> REAL = of(SqlType.FLOAT, Double.class);
  static final Parameter<LocalDate> DAY = of(SqlType.DATE, LocalDate.class);
  static final Parameter<Variant> VARIANT = of(SqlType.VARIANT, Variant.class);
  static final Parameter<Variant> OBJECT = of(SqlType.OBJECT, Variant.class);
  static final Parameter<Variant> ARRAY = of(SqlType.ARRAY, Variant.class);

  /** The Java value of an argument of any type. */
  static final Parameter<Object> ANY = of(SqlType.NULL, Object.class);

  /** A number, rounded to a whole one. */
  static final Parameter<Long> WHOLE = of(SqlType.INTEGER, Long.class);

  /** Not an argument: the session's settings. */
  static final Parameter<FunctionContext> SETTINGS = context(Volatility.IMMUTABLE);

  /** Not an argument: the running statement, which makes the function stable. */
  static final Parameter<FunctionContext> STATEMENT = context(Volatility.STABLE);

  /** Not an argument: the running statement, for a function that gives each row its own value. */
  static final Parameter<FunctionContext> EACH_ROW = context(Volatility.VOLATILE);

  private Parameters() {}

  static Parameter<BigDecimal> decimal(SqlType type) {
    return of(type, BigDecimal.class);
  }

  static Parameter<ZonedDateTime> moment(SqlType type) {
    return of(type, ZonedDateTime.class);
  }

  /** Not an argument: the place of the row in the input, from 0. */
  static Parameter<Long> rowNumber() {
    return new Parameter<>(0, 0) {
      @Override
      Reader<Long> bind(Binding binding) {
        binding.volatility = Volatility.VOLATILE;
        return (arguments, row, context) -> arguments[arguments.length - 1].narrow(0) + row;
      }
    };
  }

  /**
   * One argument, converted unasked to a type, or left as it is if the type is NULL. Besides the
   * type's Java value, a body may ask for a {@link Long} or for a {@linkplain Moments moment}.
   */
  static <T> Parameter<T> of(SqlType type, Class<T> javaType) {
    return new Parameter<>(1, 1) {
      @Override
      Reader<T> bind(Binding binding) {
        int index = binding.next();
        SqlType given = binding.site.type(index);
        boolean asGiven =
            type.kind() == Kind.NULL
                || (given.kind() == type.kind()
                    && (type.kind() == Kind.VARCHAR || type.kind() == Kind.BINARY));
        binding.types.add(asGiven ? given : binding.site.coerced(index, type));
        return new ArgumentReader<>(index, binding.types.get(index), javaType);
      }
    };
  }

  private static Parameter<FunctionContext> context(Volatility volatility) {
    return new Parameter<>(0, 0) {
      @Override
      Reader<FunctionContext> bind(Binding binding) {
        binding.volatility = Comparators.max(binding.volatility, volatility);
        return (arguments, row, context) -> context;
      }
    };
  }

  private record ArgumentReader<T>(int index, SqlType type, Class<T> javaType)
      implements Reader<T> {
    @Override
    public @Nullable T read(Column[] arguments, int row, FunctionContext context) {
      Object cell = arguments[index].get(row);
      if (javaType == Long.class) {
        return javaType.cast(
            cell instanceof BigDecimal wide ? Long.valueOf(wide.longValueExact()) : cell);
      }
      Object value = type.value(cell);
      return javaType.cast(
          value != null && javaType == ZonedDateTime.class ? Moments.of(value, context) : value);
    }
  }
}
