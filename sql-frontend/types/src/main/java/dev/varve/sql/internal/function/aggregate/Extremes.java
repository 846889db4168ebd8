package dev.varve.sql.internal.function.aggregate;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates that pick one row. A sign of 1 seeks the greatest key, and -1 the least. */
final class Extremes {
  private static final int MOST_VALUES = 1000;

  private Extremes() {}

  static AggregateCall of(CallSite site, int sign) {
    SqlType type = site.type(0);
    return Aggregate.of(site, type, List.of(type), () -> new Best(type, 0, sign));
  }

  static AggregateCall by(CallSite site, int sign) {
    site.requireCount(2, 3);
    SqlType keyType = site.type(1);
    if (site.count() == 2) {
      return Aggregate.of(site, site.type(0), site.types(), () -> new Best(keyType, 1, sign));
    }
    int most = site.literalInteger(2, 1, MOST_VALUES, 1);
    return Aggregate.of(
        site,
        SqlType.ARRAY,
        List.of(SqlType.VARIANT, keyType, site.type(2)),
        () -> new Top(keyType, sign, most));
  }

  /** The first argument in the first row that has the best key. It only remembers where that is. */
  private static final class Best implements Accumulator {
    private final SqlType keyType;
    private final int keyIndex;
    private final int sign;
    private long narrowKey = NOT_NARROW;
    private @Nullable Object wideKey;
    private @Nullable Column values;
    private int bestRow;

    Best(SqlType keyType, int keyIndex, int sign) {
      this.keyType = keyType;
      this.keyIndex = keyIndex;
      this.sign = sign;
    }

    @Override
    public void add(Column[] arguments, int row) {
      long narrow = arguments[keyIndex].narrow(row);
      Object wide = arguments[keyIndex].wide(row);
      if ((narrow != NOT_NARROW || wide != null)
          && (values == null || sign * compareToBest(narrow, wide) > 0)) {
        narrowKey = narrow;
        wideKey = wide;
        values = arguments[0];
        bestRow = row;
      }
    }

    private int compareToBest(long narrow, @Nullable Object wide) {
      if (wide == null && wideKey == null) {
        return Long.compare(narrow, narrowKey);
      }
      return keyType.compare(
          wide == null ? (Object) narrow : wide, wideKey == null ? (Object) narrowKey : wideKey);
    }

    @Override
    public @Nullable Object result() {
      return values == null ? null : values.get(bestRow);
    }
  }

  /** The first argument in the few rows that have the best keys, best first. */
  private static final class Top implements Accumulator {
    private final SqlType keyType;
    private final int sign;
    private final int most;
    private final List<Object> keys = new ArrayList<>();
    private final List<Variant> values = new ArrayList<>();

    Top(SqlType keyType, int sign, int most) {
      this.keyType = keyType;
      this.sign = sign;
      this.most = most;
    }

    @Override
    public void add(Column[] arguments, int row) {
      Object key = arguments[1].get(row);
      if (key == null) {
        return;
      }
      int place = keys.size();
      while (place > 0 && sign * keyType.compare(key, keys.get(place - 1)) > 0) {
        place--;
      }
      keys.add(place, key);
      values.add(
          place, arguments[0].wide(row) instanceof Variant value ? value : Variant.UNDEFINED);
      if (keys.size() > most) {
        keys.remove(most);
        values.remove(most);
      }
    }

    @Override
    public @Nullable Object result() {
      return values.isEmpty() ? null : Variant.array(values);
    }
  }

  /** The value in the first row, even if it is null. */
  static final class First implements Accumulator {
    private boolean sawRow;
    private @Nullable Object cell;

    @Override
    public void add(Column[] arguments, int row) {
      if (!sawRow) {
        sawRow = true;
        cell = arguments[0].get(row);
      }
    }

    @Override
    public @Nullable Object result() {
      return cell;
    }
  }
}
