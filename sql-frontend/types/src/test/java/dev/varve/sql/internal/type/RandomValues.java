package dev.varve.sql.internal.type;

import dev.varve.sql.internal.error.SqlError;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Seeded types and cells, crowded around the edges where cells turn wide or values overflow. */
public final class RandomValues {
  private final SplittableRandom random;

  public RandomValues(long seed) {
    random = new SplittableRandom(seed);
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  public <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  public SqlType numberType() {
    int precision = oneOf(List.of(1, 2, 9, 17, 18, 19, 20, 37, 38, 1 + below(38)));
    return SqlType.number(precision, random.nextBoolean() ? 0 : below(Math.min(precision + 1, 38)));
  }

  public BigDecimal number(SqlType type) {
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    BigInteger near =
        switch (below(5)) {
          case 0 -> BigInteger.ZERO;
          case 1 -> BigInteger.ONE.shiftLeft(oneOf(List.of(31, 53, 62, 63)));
          case 2 ->
              BigInteger.TEN
                  .pow(below(type.precision() + 1))
                  .multiply(BigInteger.valueOf(oneOf(List.of(1, 5))));
          default -> BigInteger.valueOf(random.nextLong() >> below(64));
        };
    BigInteger unscaled = near.add(BigInteger.valueOf(below(3) - 1L)).remainder(limit);
    return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale());
  }

  public LocalDateTime timestamp() {
    LocalDate first =
        LocalDate.of(
            oneOf(List.of(-99_999, -1, 0, 1900, 1969, 1970, 2000, 2024, 9999, 99_999, below(3000))),
            1,
            1);
    LocalDate date = first.plusDays(oneOf(List.of(0, 58, 59, 364, below(365))));
    long nanoOfDay = oneOf(List.of(0L, 86_399_999_999_999L, random.nextLong(86_400_000_000_000L)));
    return date.atTime(
        LocalTime.ofNanoOfDay(
            nanoOfDay - nanoOfDay % oneOf(List.of(1, 1000, 1000, 1_000_000_000))));
  }

  /** A cell of a numeric, date or time type; now and then null. */
  public Object cell(SqlType type) {
    if (below(20) == 0) {
      return null;
    }
    return type.cell(
        switch (type.kind()) {
          case NUMBER -> number(type);
          case FLOAT ->
              oneOf(
                  List.of(
                      0.0,
                      -0.0,
                      Double.NaN,
                      Double.NEGATIVE_INFINITY,
                      Double.MAX_VALUE,
                      -Double.MIN_VALUE,
                      Double.longBitsToDouble(random.nextLong()),
                      random.nextDouble(-9, 9)));
          default -> Moments.as(type, timestamp().atZone(ZoneOffset.UTC));
        });
  }

  /** What a computation gives, or else the code of its error, so that either can be compared. */
  public static Object outcome(Supplier<Object> computation) {
    try {
      return computation.get();
    } catch (SqlError e) {
      return e.code();
    }
  }
}
