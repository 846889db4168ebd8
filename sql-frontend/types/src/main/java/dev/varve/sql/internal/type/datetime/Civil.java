package dev.varve.sql.internal.type.datetime;

/**
 * Gregorian calendar arithmetic on plain numbers, for loops that must not allocate. It counts in
 * eras of 400 years whose years start in March, so that a leap day is the last day of its year.
 */
public final class Civil {
  private static final int DAYS_PER_ERA = 146_097;
  private static final int DAYS_BEFORE_EPOCH = 719_468;

  private Civil() {}

  public static long epochDay(long year, int month, int day) {
    long marchYear = month <= 2 ? year - 1 : year;
    int yearOfEra = Math.floorMod(marchYear, 400);
    int dayOfYear = daysBefore((month + 9) % 12) + day - 1;
    return Math.floorDiv(marchYear, 400) * DAYS_PER_ERA
        + yearOfEra * 365L
        + yearOfEra / 4
        - yearOfEra / 100
        + dayOfYear
        - DAYS_BEFORE_EPOCH;
  }

  /** The month that a day lies in, counted from January of the year 0. */
  public static long monthCount(long epochDay) {
    int dayOfEra = Math.floorMod(epochDay + DAYS_BEFORE_EPOCH, DAYS_PER_ERA);
    int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365;
    int dayOfYear = dayOfEra - (yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100);
    long marchYear = Math.floorDiv(epochDay + DAYS_BEFORE_EPOCH, DAYS_PER_ERA) * 400 + yearOfEra;
    return marchYear * 12 + (5 * dayOfYear + 2) / 153 + 2;
  }

  /** The first day of a month that is counted as by {@link #monthCount}. */
  public static long firstDayOf(long monthCount) {
    return epochDay(Math.floorDiv(monthCount, 12), Math.floorMod(monthCount, 12) + 1, 1);
  }

  private static int daysBefore(int monthFromMarch) {
    return (153 * monthFromMarch + 2) / 5;
  }
}
