package dev.varve.sql.internal.type;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;

import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.datetime.IsoText;
import dev.varve.sql.internal.type.number.Unscaled;
import org.jspecify.annotations.Nullable;

/**
 * The casts that loading and joining spend their time in, done from cell to narrow cell without
 * allocating. Each may decline a cell by giving {@link Column#NOT_NARROW}.
 */
enum NarrowCast {
  NONE,
  RESCALE,
  NUMBER_TO_FLOAT,
  TEXT_TO_NUMBER,
  TEXT_TO_DATE,
  TEXT_TO_TIMESTAMP,
  DATE_TO_TIMESTAMP,
  TIMESTAMP_TO_DATE,
  TIMESTAMP_TO_TIMESTAMP;

  /** Up to here a long is exactly a double, so that one division rounds correctly. */
  private static final long EXACT_DOUBLES = 1L << 53;

  static NarrowCast choose(SqlType from, SqlType to, Formats formats) {
    if (from.kind() == Kind.NUMBER && to.isNumeric()) {
      return to.kind() == Kind.FLOAT
          ? NUMBER_TO_FLOAT
          : to.scale() < from.scale() && to.precision() > SqlType.MAX_PRECISION ? NONE : RESCALE;
    }
    boolean fromText =
        from.kind() == Kind.VARCHAR && Parsing.inputFormat(to, formats).equals("AUTO");
    if (fromText && to.kind() == Kind.NUMBER) {
      return TEXT_TO_NUMBER;
    } else if (to.kind() == Kind.DATE) {
      return fromText ? TEXT_TO_DATE : countsWallClock(from, formats) ? TIMESTAMP_TO_DATE : NONE;
    } else if (!countsWallClock(to, formats)) {
      return NONE;
    } else if (fromText || from.kind() == Kind.DATE) {
      return fromText ? TEXT_TO_TIMESTAMP : DATE_TO_TIMESTAMP;
    }
    return countsWallClock(from, formats) ? TIMESTAMP_TO_TIMESTAMP : NONE;
  }

  /** Converts a cell that is given as its two halves, as a column holds it. */
  long apply(long narrow, @Nullable Object wide, SqlType from, SqlType to) {
    if (wide instanceof String text) {
      return switch (this) {
        case TEXT_TO_NUMBER -> Unscaled.within(Unscaled.parse(text, to.scale()), to.precision());
        case TEXT_TO_DATE -> TIMESTAMP_TO_DATE.apply(IsoText.epochMicros(text), null, from, to);
        case TEXT_TO_TIMESTAMP ->
            TIMESTAMP_TO_TIMESTAMP.apply(IsoText.epochMicros(text), null, from, to);
        default -> NOT_NARROW;
      };
    }
    if (narrow == NOT_NARROW) {
      return NOT_NARROW;
    }
    return switch (this) {
      case RESCALE ->
          Unscaled.within(Unscaled.rescale(narrow, to.scale() - from.scale()), to.precision());
      case NUMBER_TO_FLOAT ->
          Math.abs(narrow) <= EXACT_DOUBLES && from.scale() <= 18
              ? Cells.ofDouble((double) narrow / (double) Unscaled.powerOfTen(from.scale()))
              : NOT_NARROW;
      case DATE_TO_TIMESTAMP -> narrow * Cells.MICROS_PER_DAY;
      case TIMESTAMP_TO_DATE -> Math.floorDiv(narrow, Cells.MICROS_PER_DAY);
      case TIMESTAMP_TO_TIMESTAMP ->
          to.scale() >= 6
              ? narrow
              : narrow - Math.floorMod(narrow, Unscaled.powerOfTen(6 - to.scale()));
      default -> NOT_NARROW;
    };
  }

  private static boolean countsWallClock(SqlType type, Formats formats) {
    return type.kind() == Kind.TIMESTAMP_NTZ
        || (type.kind() == Kind.TIMESTAMP_LTZ && Moments.isUtc(formats));
  }
}
