package dev.varve.sql.internal.function.aggregate;

import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Variance and its relatives, from the sums of x, y and their products. The sums are exact, even
 * for FLOAT, so nothing cancels and the order of the rows does not matter.
 */
final class VarianceAggregates {
  // How many fewer degrees of freedom there are than rows.
  static final int SAMPLE = 1;
  static final int POPULATION = 0;

  private static final MathContext DIGITS = new MathContext(80);

  private long count;
  private boolean finite = true;
  private BigDecimal sumX = BigDecimal.ZERO;
  private BigDecimal sumY = BigDecimal.ZERO;
  private BigDecimal sumXx = BigDecimal.ZERO;
  private BigDecimal sumYy = BigDecimal.ZERO;
  private BigDecimal sumXy = BigDecimal.ZERO;

  static AggregateCall variance(CallSite site, int lost) {
    SqlType type = site.numeric(0);
    int scale = Math.max(type.scale(), Math.min(2 * type.scale() + 6, 12));
    return of(
        site,
        type.kind() == Kind.FLOAT ? type : SqlType.number(SqlType.MAX_PRECISION, scale),
        1,
        sums -> sums.covariance(lost));
  }

  static AggregateCall deviation(CallSite site, int lost) {
    return of(
        site,
        SqlType.FLOAT,
        1,
        sums -> {
          BigDecimal variance = sums.covariance(lost);
          return variance == null ? null : variance.sqrt(DIGITS);
        });
  }

  static AggregateCall covariance(CallSite site, int lost) {
    return of(site, SqlType.FLOAT, 2, sums -> sums.covariance(lost));
  }

  static AggregateCall correlation(CallSite site) {
    return of(
        site,
        SqlType.FLOAT,
        2,
        sums -> {
          BigDecimal spreads =
              sums.centred(sums.sumXx, sums.sumX, sums.sumX)
                  .multiply(sums.centred(sums.sumYy, sums.sumY, sums.sumY));
          return spreads.signum() == 0
              ? null
              : sums.centred(sums.sumXy, sums.sumX, sums.sumY).divide(spreads.sqrt(DIGITS), DIGITS);
        });
  }

  private static AggregateCall of(
      CallSite site, SqlType result, int arguments, Aggregate.Finish<VarianceAggregates> finish) {
    List<SqlType> parameters = IntStream.range(0, arguments).mapToObj(site::numeric).toList();
    return Aggregate.folding(
        site,
        result,
        parameters,
        VarianceAggregates::new,
        VarianceAggregates::add,
        sums -> sums.finite ? finish.apply(sums) : (Object) Double.NaN);
  }

  /** A lone value is both x and y. */
  private void add(Object[] row) {
    BigDecimal x = exact(row[0]);
    BigDecimal y = exact(row[row.length - 1]);
    count++;
    sumX = sumX.add(x);
    sumY = sumY.add(y);
    sumXx = sumXx.add(x.multiply(x));
    sumYy = sumYy.add(y.multiply(y));
    sumXy = sumXy.add(x.multiply(y));
  }

  private BigDecimal exact(Object number) {
    if (number instanceof Double real) {
      finite &= Double.isFinite(real);
      return finite ? BigDecimal.valueOf(real) : BigDecimal.ZERO;
    }
    return (BigDecimal) number;
  }

  private @Nullable BigDecimal covariance(int lost) {
    return count <= lost
        ? null
        : centred(sumXy, sumX, sumY)
            .divide(BigDecimal.valueOf(count).multiply(BigDecimal.valueOf(count - lost)), DIGITS);
  }

  /** The sum of the products of distances from the mean, times the number of rows. */
  private BigDecimal centred(BigDecimal sumOfProducts, BigDecimal sum, BigDecimal otherSum) {
    return sumOfProducts.multiply(BigDecimal.valueOf(count)).subtract(sum.multiply(otherSum));
  }
}
