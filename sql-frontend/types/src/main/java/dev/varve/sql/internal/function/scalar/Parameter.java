package dev.varve.sql.internal.function.scalar;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.function.FunctionContext;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a body gets one of its Java values: from how many arguments, cast to what, and what NULL
 * means. Unless a parameter says otherwise, a NULL argument makes the call NULL.
 */
abstract class Parameter<T> {
  /** Gives the body's value for a row, or null to make the call NULL. */
  interface Reader<T> {
    @Nullable T read(Column[] arguments, int row, FunctionContext context);
  }

  /** The arguments of one call, which the parameters claim from left to right. */
  static final class Binding {
    final CallSite site;
    final List<SqlType> types = new ArrayList<>();
    Volatility volatility = Volatility.IMMUTABLE;

    Binding(CallSite site) {
      this.site = site;
    }

    /** The index of the first argument that is not claimed. */
    int next() {
      return types.size();
    }
  }

  final int leastArguments;
  final int mostArguments;

  Parameter(int leastArguments, int mostArguments) {
    this.leastArguments = leastArguments;
    this.mostArguments = mostArguments;
  }

  abstract Reader<T> bind(Binding binding);

  /** This parameter, with a value for when the argument is left out. */
  final Parameter<T> or(T omitted) {
    return new Parameter<>(0, mostArguments) {
      @Override
      Reader<T> bind(Binding binding) {
        return binding.next() < binding.site.count()
            ? Parameter.this.bind(binding)
            : (arguments, row, context) -> omitted;
      }
    };
  }

  /** This parameter, with a value for when the argument is NULL. */
  final Parameter<T> whenNull(T standIn) {
    return adapt(
        reader ->
            (arguments, row, context) ->
                Objects.requireNonNullElse(reader.read(arguments, row, context), standIn));
  }

  /** This parameter, for a body that deals with NULL itself. */
  final Parameter<Optional<T>> nullable() {
    return map(Optional::of).whenNull(Optional.empty());
  }

  final <U> Parameter<U> map(Function<T, U> function) {
    return adapt(
        reader ->
            (arguments, row, context) -> {
              T value = reader.read(arguments, row, context);
              return value == null ? null : function.apply(value);
            });
  }

  /** This parameter for each remaining argument, of which there must be at least so many. */
  final Parameter<List<T>> repeated(int least) {
    return new Parameter<>(least * leastArguments, Integer.MAX_VALUE) {
      @Override
      Reader<List<T>> bind(Binding binding) {
        List<Reader<T>> readers = new ArrayList<>();
        while (binding.next() < binding.site.count()) {
          readers.add(Parameter.this.bind(binding));
        }
        return all(readers);
      }
    };
  }

  /** Several parameters in a row, as one. */
  static <T> Parameter<List<T>> sequence(List<? extends Parameter<? extends T>> parameters) {
    long least = 0;
    long most = 0;
    for (Parameter<?> parameter : parameters) {
      least += parameter.leastArguments;
      most += parameter.mostArguments;
    }
    return new Parameter<>((int) least, (int) Math.min(most, Integer.MAX_VALUE)) {
      @Override
      Reader<List<T>> bind(Binding binding) {
        List<Reader<? extends T>> readers = new ArrayList<>();
        for (Parameter<? extends T> parameter : parameters) {
          readers.add(parameter.bind(binding));
        }
        return all(readers);
      }
    };
  }

  /** Two parameters in a row, whose values are combined into one. */
  final <U, R> Parameter<R> and(Parameter<U> second, BiFunction<T, U, R> combine) {
    return new Parameter<>(
        leastArguments + second.leastArguments,
        (int) Math.min((long) mostArguments + second.mostArguments, Integer.MAX_VALUE)) {
      @Override
      Reader<R> bind(Binding binding) {
        Reader<T> left = Parameter.this.bind(binding);
        Reader<U> right = second.bind(binding);
        return (arguments, row, context) -> {
          T a = left.read(arguments, row, context);
          U b = a == null ? null : right.read(arguments, row, context);
          return a == null || b == null ? null : combine.apply(a, b);
        };
      }
    };
  }

  private <U> Parameter<U> adapt(Function<Reader<T>, Reader<U>> adapter) {
    return new Parameter<>(leastArguments, mostArguments) {
      @Override
      Reader<U> bind(Binding binding) {
        return adapter.apply(Parameter.this.bind(binding));
      }
    };
  }

  private static <T> Reader<List<T>> all(List<? extends Reader<? extends T>> readers) {
    return (arguments, row, context) -> {
      List<T> values = new ArrayList<>(readers.size());
      for (Reader<? extends T> reader : readers) {
        T value = reader.read(arguments, row, context);
        if (value == null) {
          return null;
        }
        values.add(value);
      }
      return values;
    };
  }
}
