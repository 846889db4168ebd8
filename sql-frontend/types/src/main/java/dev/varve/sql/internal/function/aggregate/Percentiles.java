package dev.varve.sql.internal.function.aggregate;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultiset;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates that need all of a group's values in order, or counted. */
final class Percentiles {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  /** Exact for any fraction that is written out. */
  private static final SqlType FRACTION = SqlType.number(SqlType.MAX_PRECISION, 18);

  private Percentiles() {}

  static AggregateCall median(CallSite site) {
    SqlType type = site.numeric(0);
    return Aggregate.folding(
        site,
        interpolated(type),
        List.of(type),
        ArrayList<Number>::new,
        (values, row) -> values.add((Number) row[0]),
        values -> {
          values.sort(Comparator.comparing(type::cell, type::compare));
          return interpolate(values, HALF);
        });
  }

  static AggregateCall continuous(CallSite site) {
    SqlType type = site.numeric(1);
    return Aggregate.folding(
        site,
        interpolated(type),
        List.of(FRACTION, type),
        Ordered::new,
        Ordered::add,
        group -> interpolate(group.values, group.fraction));
  }

  /** The first value that at least the given fraction of the values reaches up to. */
  static AggregateCall discrete(CallSite site) {
    SqlType type = site.numeric(1);
    return Aggregate.folding(
        site,
        type,
        List.of(FRACTION, type),
        Ordered::new,
        Ordered::add,
        group -> {
          int rank =
              group
                  .fraction
                  .multiply(BigDecimal.valueOf(group.values.size()))
                  .setScale(0, RoundingMode.CEILING)
                  .intValue();
          return group.values.isEmpty() ? null : group.values.get(Math.max(rank, 1) - 1);
        });
  }

  /** Of equally frequent values, the one that was seen first. */
  static AggregateCall mode(CallSite site) {
    SqlType type = site.type(0);
    if (type.kind() == Kind.ARRAY || type.kind() == Kind.OBJECT) {
      throw site.mismatch(0, "a scalar or a VARIANT");
    }
    return Aggregate.folding(
        site,
        type,
        List.of(type),
        LinkedHashMultiset::create,
        (cells, row) -> cells.add(requireNonNull(type.cell(row[0]))),
        cells ->
            cells.isEmpty()
                ? null
                : type.value(
                    Collections.max(cells.elementSet(), Comparator.comparingInt(cells::count))));
  }

  private static SqlType interpolated(SqlType type) {
    if (type.kind() == Kind.FLOAT) {
      return type;
    }
    return SqlType.number(
        Math.min(type.precision() + 3, SqlType.MAX_PRECISION),
        Math.min(type.scale() + 3, SqlType.MAX_PRECISION - 1));
  }

  private static @Nullable Number interpolate(List<Number> ordered, BigDecimal fraction) {
    if (ordered.isEmpty()) {
      return null;
    }
    BigDecimal place = fraction.multiply(BigDecimal.valueOf(ordered.size() - 1L));
    Number below = ordered.get(place.intValue());
    BigDecimal share = place.subtract(BigDecimal.valueOf(place.intValue()));
    if (share.signum() == 0) {
      return below;
    }
    Number above = ordered.get(place.intValue() + 1);
    if (below instanceof BigDecimal low && above instanceof BigDecimal high) {
      return low.add(high.subtract(low).multiply(share));
    }
    return below.doubleValue() * (1 - share.doubleValue())
        + above.doubleValue() * share.doubleValue();
  }

  /** Values that arrive in order, each with the same fraction. */
  private static final class Ordered {
    private final List<Number> values = new ArrayList<>();
    private BigDecimal fraction = BigDecimal.ZERO;

    void add(Object[] row) {
      BigDecimal given = (BigDecimal) row[0];
      if (given.signum() < 0
          || given.compareTo(BigDecimal.ONE) > 0
          || (!values.isEmpty() && given.compareTo(fraction) != 0)) {
        throw INVALID_ARGUMENT.error(
            "A percentile must be a constant from 0 to 1, not %s.", Value.of(given));
      }
      fraction = given;
      values.add((Number) row[1]);
    }
  }
}
