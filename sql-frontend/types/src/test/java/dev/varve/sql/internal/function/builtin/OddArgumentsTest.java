package dev.varve.sql.internal.function.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.Argument;
import dev.varve.sql.internal.function.FunctionContext;
import dev.varve.sql.internal.function.ScalarCall;
import dev.varve.sql.internal.type.Conversions;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.RandomValues;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Calls every function with seeded mixes of extreme arguments. Whatever they are, a call gives a
 * value that fits its declared type, or fails with an SQL error.
 */
class OddArgumentsTest {
  private static final int TRIALS = 250;
  private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");
  private static final Formats SESSION = Formats.of(ZoneId.of("Australia/Lord_Howe"), Map.of());

  private static final List<List<?>> KINDS =
      List.of(
          List.of(
              "",
              " ",
              "a",
              "😀a😀",
              "1",
              "-1.5",
              "day",
              "week",
              "ns",
              "yearofweekiso",
              "UTC",
              "YYYY",
              "9,990.09EE",
              "S0XX",
              "TM",
              "%",
              "\\",
              "[",
              "(a)|b",
              "e",
              "{\"a\":[1]}",
              "a[0]",
              "2026-02-28",
              "1 day"),
          List.of(
              0,
              1,
              2,
              -1,
              3,
              9,
              38,
              256,
              Integer.MAX_VALUE,
              Integer.MIN_VALUE,
              Long.MAX_VALUE,
              Long.MIN_VALUE,
              new BigDecimal("-0.5"),
              new BigDecimal("9".repeat(38)),
              new BigDecimal("0." + "9".repeat(37))),
          List.of(
              0.0,
              -2.5,
              1e300,
              Double.MIN_VALUE,
              Double.NaN,
              Double.NEGATIVE_INFINITY,
              true,
              false,
              new byte[0],
              new byte[] {-1, 0}),
          List.of(
              LocalDate.of(-99_999, 1, 1),
              LocalDate.of(99_999, 12, 31),
              LocalDate.EPOCH,
              LocalTime.MAX,
              LocalDate.EPOCH.atTime(LocalTime.MAX),
              NOW,
              NOW.atOffset(ZoneOffset.MIN)),
          Stream.of(
                  "null",
                  "1e400",
                  "0.5",
                  "\"a\"",
                  "[]",
                  "[\"a\",,null]",
                  "[[1]]",
                  "{}",
                  "{a: {b: 1}}")
              .map(Json::parse)
              .toList());

  private final RandomValues random = new RandomValues(5);

  private final FunctionContext context =
      (FunctionContext)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {FunctionContext.class},
              (proxy, method, arguments) ->
                  switch (method.getName()) {
                    case "zone", "parameter" -> method.invoke(SESSION, arguments);
                    case "now" -> NOW;
                    case "random" -> new SplittableRandom(0);
                    case "task" -> throw ErrorCode.INVALID_STATE.error("No task is running.");
                    case "sessionId", "transactionId" -> 1L;
                    case "streamHasData", "cancelSession", "abortTransaction" -> true;
                    default -> "NAME";
                  });

  @Test
  void everyCallFitsItsTypeOrFailsClearly() {
    Map<String, String> faults = new TreeMap<>();
    int answered = 0;
    for (String name :
        Sets.union(
            Functions.names(), Set.of("+", "-", "*", "/", "%", "||", "NEGATE", "PLUS_INTERVAL"))) {
      List<Value> arguments = List.of();
      for (int trial = 0; trial < TRIALS; trial++) {
        List<Value> changed = mutate(arguments);
        try {
          Value result = call(name, changed);
          if (result.cell() != null && !result.cell().equals(refitted(result))) {
            faults.put(name, changed + " gave " + result + " as " + result.type());
          }
          arguments = changed;
          answered++;
        } catch (SqlError e) {
          assertThat(e.code()).isNotEqualTo(ErrorCode.INTERNAL_ERROR);
        } catch (RuntimeException e) {
          faults.put(name, changed + " threw " + e);
        }
      }
    }
    assertThat(faults).isEmpty();
    assertThat(answered).isGreaterThan(5000);
  }

  private static Object refitted(Value result) {
    return RandomValues.outcome(
        () -> result.type().cell(Conversions.convert(result.value(), result.type(), SESSION)));
  }

  /** Starts from arguments that worked, so that the search gets past the checks of types. */
  private List<Value> mutate(List<Value> arguments) {
    List<Value> changed = new ArrayList<>(arguments);
    if (changed.isEmpty() || random.below(8) == 0) {
      return Stream.generate(this::anyValue)
          .limit(random.oneOf(List.of(0, 1, 1, 2, 2, 3, 3, 4, 6)))
          .toList();
    } else if (random.below(5) == 0) {
      changed.add(anyValue());
    } else {
      changed.set(random.below(changed.size()), anyValue());
    }
    return changed;
  }

  private Value anyValue() {
    return random.below(8) == 0
        ? Value.NULL
        : Value.of(random.oneOf(KINDS.get(random.oneOf(List.of(0, 0, 1, 1, 2, 3, 4)))));
  }

  private Value call(String name, List<Value> values) {
    List<Argument> arguments = values.stream().map(Argument::of).toList();
    if (Functions.aggregate(name).isPresent()) {
      AggregateCall call = Functions.aggregate(name).get().bind(arguments, false);
      Accumulator accumulator = call.accumulator();
      accumulator.add(columns(values, call.parameters()), 0);
      accumulator.add(columns(values, call.parameters()), 0);
      return new Value(call.result(), accumulator.result());
    }
    ScalarCall call = Functions.scalar(name).orElseThrow().bind(arguments);
    return new Value(
        call.result(), call.evaluate(columns(values, call.parameters()), 1, context).get(0));
  }

  private static Column[] columns(List<Value> values, List<SqlType> types) {
    assertThat(types).hasSameSizeAs(values);
    return IntStream.range(0, values.size())
        .mapToObj(i -> Column.repeat(values.get(i).castTo(types.get(i), SESSION).cell(), 1))
        .toArray(Column[]::new);
  }
}
