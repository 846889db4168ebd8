package dev.varve.sql.internal.snapshot.sheet;

import static dev.varve.engine.internal.column.Column.NO_ROW;
import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The starts and ends of some rows, as cells of one type. An open end is null, however it shows.
 */
public record Periods(SqlType type, Column starts, Column ends) {
  public static Periods of(TypedColumn from, TypedColumn to, Value openEnd, Formats formats) {
    SqlType common = Coercion.comparisonType(from.type(), to.type());
    // The order of texts is not that of the times that they spell.
    SqlType type = isText(common) ? spelledType(from, to, formats) : common;
    Column shown = to.as(type, formats);
    Object sentinel = openEnd.castTo(type, formats).cell();
    int[] closed =
        IntStream.range(0, shown.size())
            .map(row -> Objects.equals(shown.get(row), sentinel) ? NO_ROW : row)
            .toArray();
    return new Periods(type, from.as(type, formats), shown.pick(closed));
  }

  private static SqlType spelledType(TypedColumn from, TypedColumn to, Formats formats) {
    boolean hasOffsets =
        Stream.of(from, to)
            .anyMatch(texts -> texts.firstLoss(SqlType.TIMESTAMP_NTZ, formats).isPresent());
    return hasOffsets ? SqlType.TIMESTAMP_TZ : SqlType.TIMESTAMP_NTZ;
  }

  /** The same periods in a type that also holds times of the other. */
  public Periods widenedFor(SqlType other, Formats formats) {
    SqlType wider = Coercion.comparisonType(type, other);
    return new Periods(
        wider,
        new TypedColumn(type, starts).as(wider, formats),
        new TypedColumn(type, ends).as(wider, formats));
  }

  /** The same periods, and a time as a cell of their type. */
  public Cut cutAt(Value time, Formats formats) {
    // Text keeps its time of day even beside dates.
    Periods periods =
        widenedFor(isText(time.type()) ? SqlType.TIMESTAMP_NTZ : time.type(), formats);
    return new Cut(periods, time.castTo(periods.type, formats));
  }

  private static boolean isText(SqlType type) {
    return type.kind() == SqlType.Kind.VARCHAR;
  }

  /** Periods, and one time among them. */
  public record Cut(Periods periods, Value time) {
    /** A row without a start began before any time. */
    public boolean startsBefore(int row) {
      Object start = periods.starts.get(row);
      return start == null || compareWithTime(start) < 0;
    }

    public boolean startsAfter(int row) {
      Object start = periods.starts.get(row);
      return start != null && compareWithTime(start) > 0;
    }

    public boolean endsBefore(int row) {
      Object end = periods.ends.get(row);
      return end != null && compareWithTime(end) < 0;
    }

    public boolean endsAfter(int row) {
      Object end = periods.ends.get(row);
      return end == null || compareWithTime(end) > 0;
    }

    public int[] rowsThat(IntPredicate test) {
      return IntStream.range(0, periods.starts.size()).filter(test).toArray();
    }

    private int compareWithTime(Object cell) {
      return periods.type.compare(cell, requireNonNull(time.cell()));
    }
  }

  public boolean isOpen(int row) {
    return ends.isNull(row);
  }

  public String print(@Nullable Object time, Formats formats) {
    return time == null
        ? "NULL"
        : String.valueOf(new Value(type, time).castTo(SqlType.VARCHAR, formats).cell());
  }
}
