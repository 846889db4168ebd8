package dev.varve.sql.internal.function.aggregate;

import static dev.varve.sql.internal.type.RandomValues.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.Argument;
import dev.varve.sql.internal.type.RandomValues;
import dev.varve.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The aggregates with narrow paths, asked after every row, against BigDecimal. */
class AggregateModelTest {
  private final RandomValues random = new RandomValues(4);

  @ParameterizedTest
  @ValueSource(strings = {"SUM", "AVG", "MIN", "MAX", "COUNT"})
  void agreesWithTheModelAfterEachRow(String name) {
    for (int trial = 0; trial < 1000; trial++) {
      SqlType type = random.numberType();
      Column[] column = {Column.of(Stream.generate(() -> random.cell(type)).limit(12).toArray())};
      AggregateCall call =
          AggregateFunctions.find(name).orElseThrow().bind(List.of(Argument.of(type)), false);
      Accumulator accumulator = call.accumulator();
      List<BigDecimal> seen = new ArrayList<>();

      for (int row = 0; row < column[0].size(); row++) {
        accumulator.add(column, row);
        if (!column[0].isNull(row)) {
          seen.add((BigDecimal) type.value(column[0].get(row)));
        }

        BigDecimal expected = model(name, seen, call.result().scale());
        assertThat(outcome(accumulator::result))
            .as("%s of %s", name, seen)
            .isEqualTo(
                expected != null && expected.precision() > 38
                    ? ErrorCode.OUT_OF_RANGE
                    : call.result().cell(expected));
      }
    }
  }

  private static BigDecimal model(String name, List<BigDecimal> values, int scale) {
    BigDecimal count = BigDecimal.valueOf(values.size());
    Optional<BigDecimal> sum = values.stream().reduce(BigDecimal::add);
    return switch (name) {
      case "COUNT" -> count;
      case "SUM" -> sum.orElse(null);
      case "AVG" -> sum.map(total -> total.divide(count, scale, RoundingMode.HALF_UP)).orElse(null);
      case "MIN" -> values.stream().min(Comparator.naturalOrder()).orElse(null);
      default -> values.stream().max(Comparator.naturalOrder()).orElse(null);
    };
  }
}
