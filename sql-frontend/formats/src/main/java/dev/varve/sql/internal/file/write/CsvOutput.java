package dev.varve.sql.internal.file.write;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static java.util.Objects.requireNonNullElse;

import com.google.common.math.IntMath;
import dev.varve.engine.internal.column.Column;
import java.io.IOException;
import java.io.Writer;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes CSV with LF line ends. Quotes keep an empty text apart from NULL, and outer spaces from
 * being trimmed. Blocks of rows are put into text on all cores, and written in order.
 *
 * @param nullText what stands for NULL
 * @param blankRowText what stands for the first NULL of a row that would otherwise be blank
 */
public record CsvOutput(
    char delimiter, char quote, boolean header, String nullText, String blankRowText) {
  /** The usual marker for NULL, where an empty field will not do. */
  public static final String NULL_MARKER = "\\N";

  /** For other programs to read: NULL is always an empty field. */
  public static final CsvOutput PLAIN = new CsvOutput(',', '"', true, "", "");

  private static final String USUAL_DELIMITERS = ",;|\t";
  private static final int CELLS_IN_A_BLOCK = 1 << 14;
  private static final int BLOCKS_AT_ONCE = 32;

  public void write(PrintedRows rows, Writer out) throws IOException {
    if (header) {
      StringBuilder line = new StringBuilder();
      for (String name : rows.names()) {
        appendText(name, rows.width(), line).append(delimiter);
      }
      out.append(line, 0, line.length() - 1).append('\n');
    }
    // Columns are lazy, and must be worked out before threads share them.
    rows.cells().columns();
    int blockSize = Math.max(1, CELLS_IN_A_BLOCK / rows.width());
    int blocks = IntMath.divide(rows.size(), blockSize, RoundingMode.CEILING);
    for (int first = 0; first < blocks; first += BLOCKS_AT_ONCE) {
      List<String> texts =
          IntStream.range(first, Math.min(blocks, first + BLOCKS_AT_ONCE))
              .parallel()
              .mapToObj(block -> lines(rows, block * blockSize, blockSize))
              .toList();
      for (String text : texts) {
        out.write(text);
      }
    }
    out.flush();
  }

  private String lines(PrintedRows rows, int first, int most) {
    Column[] columns = rows.cells().columns();
    // Digits and their signs need no quotes, unless an option has given one of them a meaning.
    boolean plain = USUAL_DELIMITERS.indexOf(delimiter) >= 0 && nullText.isEmpty();
    @Nullable NarrowPrinter[] printers = new NarrowPrinter[columns.length];
    Arrays.setAll(printers, column -> plain ? rows.narrowPrinter(column) : null);
    int end = first + Math.min(most, rows.size() - first);
    StringBuilder text = new StringBuilder(12 * columns.length * (end - first));
    for (int row = first; row < end; row++) {
      int start = text.length();
      for (int column = 0; column < columns.length; column++) {
        long cell = columns[column].narrow(row);
        NarrowPrinter printer = printers[column];
        if (printer != null && cell != NOT_NARROW) {
          printer.append(cell, text);
        } else {
          appendText(rows.text(row, column), columns.length, text);
        }
        text.append(column == columns.length - 1 ? '\n' : delimiter);
      }
      if (text.length() == start + columns.length) {
        text.insert(start, blankRowText);
      }
    }
    return text.toString();
  }

  private StringBuilder appendText(@Nullable String value, int width, StringBuilder text) {
    String shown = requireNonNullElse(value, nullText);
    boolean comment =
        shown.startsWith("#") && (text.isEmpty() || text.charAt(text.length() - 1) == '\n');
    if (!comment && !splits(shown, width) && (value == null || !readsDifferently(value))) {
      return text.append(shown);
    }
    String mark = String.valueOf(quote);
    return text.append(quote).append(shown.replace(mark, mark + mark)).append(quote);
  }

  /** Alone in its row, a text is also split by any delimiter that a reader may guess. */
  private boolean splits(String value, int width) {
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c == delimiter
          || c == quote
          || c == '\n'
          || c == '\r'
          || (width == 1 && USUAL_DELIMITERS.indexOf(c) >= 0)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a text without quotes would be trimmed, or taken for NULL. */
  private boolean readsDifferently(String value) {
    return value.isEmpty()
        || isSpace(value.charAt(0))
        || isSpace(value.charAt(value.length() - 1))
        || value.equals(nullText)
        || value.equals(NULL_MARKER);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}
