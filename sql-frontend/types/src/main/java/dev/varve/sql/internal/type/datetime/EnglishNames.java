package dev.varve.sql.internal.type.datetime;

import com.google.common.base.Ascii;

/** The names of months and weekdays, which no locale changes. */
public final class EnglishNames {
  private EnglishNames() {}

  /** As in January or Monday. */
  public static String full(Enum<?> monthOrDay) {
    return monthOrDay.name().charAt(0) + Ascii.toLowerCase(monthOrDay.name().substring(1));
  }

  /** As in Jan or Mon. */
  public static String abbreviated(Enum<?> monthOrDay) {
    return full(monthOrDay).substring(0, 3);
  }
}
