package dev.varve.sql.internal.file.write;

import dev.varve.sql.internal.type.datetime.IsoText;

/** Appends the text of a narrow cell without making an object of it. */
interface NarrowPrinter {
  long MICROS_A_DAY = 86_400_000_000L;

  NarrowPrinter INTEGER = (cell, text) -> text.append(cell);

  /** SQL puts no plus sign before a year of five digits. */
  NarrowPrinter DATE =
      (day, text) -> {
        int start = text.length();
        IsoText.appendDate(text, day);
        if (text.charAt(start) == '+') {
          text.deleteCharAt(start);
        }
      };

  /** A timestamp in ISO form, with the decimals that it needs. */
  NarrowPrinter TIMESTAMP =
      (micros, text) -> {
        long ofDay = Math.floorMod(micros, MICROS_A_DAY);
        int decimals = 0;
        for (long unit = 1_000_000; ofDay % unit != 0; unit /= 10) {
          decimals++;
        }
        IsoText.appendDate(text, Math.floorDiv(micros, MICROS_A_DAY));
        IsoText.appendTime(text.append(' '), ofDay, decimals);
      };

  NarrowPrinter UTC_TIMESTAMP =
      (micros, text) -> {
        TIMESTAMP.append(micros, text);
        text.append("+00:00");
      };

  void append(long cell, StringBuilder text);
}
