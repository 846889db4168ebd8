package dev.varve.sql.internal.file.write;

import com.google.common.math.LongMath;
import java.time.LocalDate;

/** Appends the text of a narrow cell without making an object of it. */
interface NarrowPrinter {
  int MAX_SCALE = 17;
  long YEAR_10000 = LocalDate.of(10_000, 1, 1).toEpochDay();

  NarrowPrinter INTEGER = (cell, text) -> text.appendInteger(cell);

  /** SQL puts no plus sign before a year of five digits. */
  NarrowPrinter DATE =
      (day, text) -> {
        if (day < YEAR_10000) {
          text.appendDate(day);
        } else {
          text.append(LocalDate.ofEpochDay(day).toString().substring(1));
        }
      };

  /** A timestamp in ISO form, with the decimals that it needs. */
  NarrowPrinter TIMESTAMP = (micros, text) -> text.appendTimestamp(micros);

  NarrowPrinter UTC_TIMESTAMP =
      (micros, text) -> {
        TIMESTAMP.append(micros, text);
        text.append("+00:00");
      };

  /** A number with up to {@link #MAX_SCALE} decimals. Zeros past the least scale are dropped. */
  static NarrowPrinter decimal(int scale, int leastScale) {
    long one = LongMath.pow(10, scale);
    return (unscaled, text) -> {
      if (unscaled < 0) {
        text.appendAscii('-');
      }
      text.appendInteger(Math.abs(unscaled) / one);
      long rest = Math.abs(unscaled) % one;
      for (int done = 0; done < leastScale || rest != 0; done++, rest = rest * 10 % one) {
        if (done == 0) {
          text.appendAscii('.');
        }
        text.appendAscii((char) ('0' + rest * 10 / one));
      }
    };
  }

  void append(long cell, Utf8Buffer text);
}
