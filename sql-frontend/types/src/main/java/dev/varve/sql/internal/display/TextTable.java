package dev.varve.sql.internal.display;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/**
 * Rows of text in aligned columns.
 *
 * <pre>
 * ID | NAME
 * ---+-----
 *  7 | Ann
 * </pre>
 */
public final class TextTable {
  private final List<String> header;
  private final IntPredicate alignsRight;

  /** A table whose columns align left, except those whose index {@code alignsRight} accepts. */
  public TextTable(List<String> header, IntPredicate alignsRight) {
    this.header = List.copyOf(header);
    this.alignsRight = alignsRight;
  }

  public void print(List<List<String>> rows, Consumer<String> lines) {
    print(rows.size(), rows::get, lines);
  }

  /** Asks for each row twice, first to measure it, so that no text needs to be kept. */
  public void print(int size, IntFunction<List<String>> rows, Consumer<String> lines) {
    int[] widths = new int[header.size()];
    widen(widths, header);
    for (int row = 0; row < size; row++) {
      widen(widths, rows.apply(row));
    }
    lines.accept(line(widths, header));
    lines.accept(String.join("-+-", Arrays.stream(widths).mapToObj("-"::repeat).toList()));
    for (int row = 0; row < size; row++) {
      lines.accept(line(widths, rows.apply(row)));
    }
  }

  private static void widen(int[] widths, List<String> cells) {
    for (int column = 0; column < widths.length; column++) {
      int width = DisplayText.width(DisplayText.printable(cells.get(column)));
      widths[column] = Math.max(widths[column], width);
    }
  }

  private String line(int[] widths, List<String> cells) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String cell = DisplayText.printable(cells.get(column));
      String padding = DisplayText.padding(cell, widths[column]);
      line.append(column == 0 ? "" : " | ");
      if (alignsRight.test(column)) {
        line.append(padding).append(cell);
      } else {
        line.append(cell).append(column == widths.length - 1 ? "" : padding);
      }
    }
    return line.toString();
  }
}
