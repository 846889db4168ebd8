package dev.varve.sql.internal.session.shared;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that a result holds, from a few evenly spaced rows. */
final class ResultSize {
  private static final int SAMPLED_ROWS = 16;
  private static final int CHARACTERS_PER_CELL = 16;

  private ResultSize() {}

  /** Its number of cells, in which a long value counts as many. */
  static long inCells(RowBatch rows) {
    int samples = Math.min(rows.size(), SAMPLED_ROWS);
    long characters = 0;
    for (int index = 0; index < rows.width(); index++) {
      Column column = rows.column(index);
      for (int sample = 0; column.mayHoldWide() && sample < samples; sample++) {
        Object wide = column.wide((int) ((long) sample * rows.size() / samples));
        characters += length(wide);
      }
    }
    return (long) rows.size() * rows.width()
        + (samples == 0 ? 0 : characters * rows.size() / samples / CHARACTERS_PER_CELL);
  }

  private static int length(@Nullable Object wide) {
    if (wide instanceof Variant variant) {
      return variant.size();
    }
    return wide instanceof String text
        ? text.length()
        : wide instanceof Binary bytes ? bytes.length() : 0;
  }
}
