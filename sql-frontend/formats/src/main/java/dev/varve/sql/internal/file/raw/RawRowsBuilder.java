package dev.varve.sql.internal.file.raw;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects the rows of a file, one after the other. */
public final class RawRowsBuilder {
  /** The longest field, in characters: that of Snowflake's longest VARCHAR by default. */
  public static final int MAX_FIELD_LENGTH = 16 << 20;

  public static final int MAX_ROW_LENGTH = 2 * MAX_FIELD_LENGTH;
  public static final int MAX_COLUMNS = 10_000;

  private final List<RawColumnBuilder> columns = new ArrayList<>();
  private int[] lines = new int[16];
  private char[] widths = new char[16];
  private int size;

  public int size() {
    return size;
  }

  /** Adds a row of NULLs, which starts on the given line of the file. */
  public void startRow(long line) {
    reserve(size + 1);
    lines[size++] = Math.toIntExact(line);
  }

  /** Sets a cell of the last row. The text is copied, so its buffer may be used again. */
  public void set(int field, CharSequence text, CellForm form) {
    column(field).set(size - 1, text, form);
    widenRow(field + 1);
  }

  /** Says that the last row has at least so many fields, whether they are set or not. */
  public void widenRow(int width) {
    widths[size - 1] = (char) Math.max(widths[size - 1], width);
  }

  /** Takes back the last row. No further row may be started. */
  public void dropLastRow() {
    size--;
  }

  /** Adds the rows of a part of the file, whose lines were counted from its own start. */
  public void addAll(RawRowsBuilder part, long linesAbove) {
    reserve(size + part.size);
    for (int field = 0; field < part.columns.size(); field++) {
      column(field).setAll(size, part.columns.get(field), part.size);
    }
    for (int row = 0; row < part.size; row++, size++) {
      lines[size] = Math.toIntExact(linesAbove + part.lines[row]);
      widths[size] = part.widths[row];
    }
  }

  public RawRows build() {
    return new RawRows(
        columns.stream().map(column -> column.build(size)).toList(), lines, widths, 0, size);
  }

  private RawColumnBuilder column(int field) {
    while (columns.size() <= field) {
      columns.add(new RawColumnBuilder());
    }
    return columns.get(field);
  }

  private void reserve(int rows) {
    if (rows > lines.length) {
      lines = Arrays.copyOf(lines, Math.max(rows, 2 * lines.length));
      widths = Arrays.copyOf(widths, lines.length);
    }
  }
}
