package dev.varve.sql.internal.file.read;

import dev.varve.engine.internal.column.RowBatch;
import java.util.function.IntToLongFunction;

/** The cells read from a file, and for each row the line on which it starts. */
public record FileRows(RowBatch rows, IntToLongFunction lines) {
  public long line(int row) {
    return lines.applyAsLong(row);
  }
}
