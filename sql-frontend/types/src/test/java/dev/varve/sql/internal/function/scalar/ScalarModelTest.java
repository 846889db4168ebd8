package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.type.RandomValues.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.function.Argument;
import dev.varve.sql.internal.function.FunctionContext;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.RandomValues;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.datetime.DatePart;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The operators against plain models, and every shortcut against the body that it stands in for.
 */
class ScalarModelTest {
  /** Has the default settings, and fails if it is asked about the statement. */
  private static final FunctionContext SETTINGS_ONLY =
      (FunctionContext)
          Proxy.newProxyInstance(
              FunctionContext.class.getClassLoader(),
              new Class<?>[] {FunctionContext.class},
              (proxy, method, arguments) -> method.invoke(Formats.DEFAULT, arguments));

  private static final List<String> UNITS =
      Arrays.stream(DatePart.values()).filter(DatePart::isUnit).map(DatePart::name).toList();

  private final RandomValues random = new RandomValues(3);
  private int shortcuts;

  @ParameterizedTest
  @ValueSource(strings = {"+", "-", "*", "/", "%"})
  void arithmeticIsExactAtItsScaleOrFails(String operator) {
    for (int trial = 0; trial < 10_000; trial++) {
      SqlType left = random.numberType();
      SqlType right = random.numberType();
      BigDecimal a = random.number(left);
      BigDecimal b = random.number(right);

      Object actual = evaluate(operator, Value.of(left, a), Value.of(right, b));

      assertThat(actual).as("%s %s %s", a, operator, b).isEqualTo(model(operator, a, b));
    }
    assertThat(shortcuts).isGreaterThan(1000);
  }

  private static Object model(String operator, BigDecimal a, BigDecimal b) {
    if (b.signum() == 0 && (operator.equals("/") || operator.equals("%"))) {
      return ErrorCode.DIVISION_BY_ZERO;
    }
    int larger = Math.max(a.scale(), b.scale());
    BigDecimal result =
        switch (operator) {
          case "+" -> a.add(b);
          case "-" -> a.subtract(b);
          case "*" ->
              a.multiply(b)
                  .setScale(
                      Math.min(a.scale() + b.scale(), Math.max(larger, 12)), RoundingMode.HALF_UP);
          case "/" ->
              a.divide(b, Math.max(a.scale(), Math.min(a.scale() + 6, 12)), RoundingMode.HALF_UP);
          default -> a.remainder(b).setScale(larger);
        };
    return result.precision() > 38 ? ErrorCode.OUT_OF_RANGE : result;
  }

  @Test
  void otherShortcutsAgreeWithTheirBodies() {
    for (int trial = 0; trial < 4000; trial++) {
      SqlType time = random.oneOf(List.of(SqlType.DATE, SqlType.TIMESTAMP_NTZ));
      SqlType number = random.oneOf(List.of(SqlType.FLOAT, random.numberType()));
      Value count = any(SqlType.number(random.oneOf(List.of(2, 7, 19)), 0));

      evaluate("DATEADD", Value.of(random.oneOf(UNITS)), count, any(time));
      evaluate("DATEDIFF", Value.of(random.oneOf(UNITS)), any(time), any(time));
      evaluate("DATE_TRUNC", Value.of(random.oneOf(UNITS)), any(time));
      evaluate(
          "DATE_PART",
          Value.of(
              random.oneOf(
                  List.of(
                      "y",
                      "q",
                      "mm",
                      "w",
                      "d",
                      "h",
                      "m",
                      "s",
                      "epoch",
                      "epoch_millisecond",
                      "epoch_microsecond"))),
          any(time));
      evaluate(random.oneOf(List.of("+", "-")), any(SqlType.DATE), count);
      evaluate("-", any(SqlType.DATE), any(SqlType.DATE));
      evaluate(random.oneOf(List.of("+", "-", "*", "GREATEST", "LEAST")), any(number), any(number));
      evaluate(random.oneOf(List.of("NEGATE", "ABS")), any(number));
    }
    assertThat(shortcuts).isGreaterThan(20_000);
  }

  @Test
  void dateDiffCountsTheStepsBetweenTruncatedTimes() {
    for (int trial = 0; trial < 3000; trial++) {
      Value unit = Value.of(random.oneOf(UNITS.subList(0, 9)));
      Value from = Value.of(random.timestamp().withYear(1900 + random.below(200)));
      Value to = Value.of(random.timestamp().withYear(1900 + random.below(200)));

      Value steps = Value.of(evaluate("DATEDIFF", unit, from, to));

      assertThat(evaluate("DATEADD", unit, steps, Value.of(evaluate("DATE_TRUNC", unit, from))))
          .isEqualTo(evaluate("DATE_TRUNC", unit, to));
    }
  }

  @Test
  void likeAgreesWithARegularExpression() {
    for (int trial = 0; trial < 20_000; trial++) {
      String pattern = word(List.of("a", "b", "😀", "%", "_"));
      String text = word(List.of("a", "b", "😀", "\n"));

      assertThat(new LikePattern(pattern, "", false).matches(text))
          .as("%s LIKE %s", text, pattern)
          .isEqualTo(text.matches("(?s)" + pattern.replace("_", ".").replace("%", ".*")));
    }
  }

  private String word(List<String> letters) {
    return Stream.generate(() -> random.oneOf(letters))
        .limit(random.below(6))
        .collect(Collectors.joining());
  }

  private Value any(SqlType type) {
    return new Value(type, random.cell(type));
  }

  /** The Java value or the error code of a call, which must be the same without its shortcut. */
  @CanIgnoreReturnValue
  private Object evaluate(String name, Value... arguments) {
    BoundCall call =
        (BoundCall)
            ScalarFunctions.find(name)
                .orElseThrow()
                .bind(Arrays.stream(arguments).map(Argument::of).toList());
    BoundCall general =
        new BoundCall(name, call.parameters(), call.result(), call.volatility(), call.body(), null);
    Column[] columns = new Column[arguments.length];
    Arrays.setAll(
        columns,
        i ->
            Column.repeat(
                arguments[i].castTo(call.parameters().get(i), Formats.DEFAULT).cell(), 1));
    shortcuts += call.shortcut() == null ? 0 : 1;

    Object cell = outcome(() -> call.evaluate(columns, 1, SETTINGS_ONLY).get(0));

    assertThat(cell)
        .as("%s%s", name, List.of(arguments))
        .isEqualTo(outcome(() -> general.evaluate(columns, 1, SETTINGS_ONLY).get(0)));
    return cell instanceof ErrorCode ? cell : call.result().value(cell);
  }
}
