package dev.varve.sql.internal.file.scan;

import static dev.varve.sql.internal.file.scan.RowScanner.MAX_COLUMNS;
import static dev.varve.sql.internal.file.scan.RowScanner.MAX_FIELD_LENGTH;
import static dev.varve.sql.internal.file.scan.RowScanner.MAX_ROW_LENGTH;
import static java.util.Objects.requireNonNull;

import com.google.common.io.CharSource;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.scan.TextRow.Form;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.function.Predicate;

/** Splits a file into rows and fields, for one choice of delimiter. Blank rows are left out. */
record CsvRows(
    InputFile file, Charset charset, ReadOptions options, int skippedLines, String delimiter) {

  /**
   * A line put after the last. The parser lets the end of input close a quote, so a file that was
   * cut off shows only by this line landing inside a field.
   */
  private static final String END = "\uFFFF";

  /** Hands over rows for as long as {@code more} asks for them. */
  void scan(Predicate<TextRow> more) {
    Fields fields = new Fields();
    try (CsvReader<TextRow> rows =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .quoteCharacter(options.quote())
            .trimWhitespacesAroundQuotes(true)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .maxBufferSize(MAX_FIELD_LENGTH)
            .build(
                fields,
                CharSource.concat(new Body(this), CharSource.wrap("\n" + END)).openStream())) {
      for (TextRow row : rows) {
        String last = row.text(row.width() - 1);
        if (last != null && last.endsWith(END)) {
          if (row.form(row.width() - 1) == Form.QUOTED) {
            throw file.fault(row.line(), "A quote is never closed. %s", strayQuoteAdvice());
          }
        } else if (!row.isBlank() && !more.test(row)) {
          return;
        }
      }
    } catch (CsvParseException e) {
      throw explain(e, fields.row.line());
    } catch (UncheckedIOException e) {
      throw file.unreadable(requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private SqlError explain(CsvParseException failure, long line) {
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    if (cause instanceof SqlError error) {
      return error;
    }
    if (cause instanceof Error error) {
      throw error;
    }
    return String.valueOf(cause.getMessage()).contains("closing quote")
        ? file.fault(line, "A quoted field goes on after its closing quote. %s", strayQuoteAdvice())
        : file.fault(
            line,
            "A field is longer than the limit of %,d characters. Is a quote left open?",
            MAX_FIELD_LENGTH);
  }

  private String strayQuoteAdvice() {
    return "A quote inside a quoted field must be doubled. If quotes are plain text in this file, set "
        + options.spell(ReadOption.QUOTE, "none")
        + ".";
  }

  /** The text below the skipped lines. */
  private static final class Body extends CharSource {
    private final CsvRows rows;

    Body(CsvRows rows) {
      this.rows = rows;
    }

    @Override
    public Reader openStream() throws IOException {
      BufferedReader reader = rows.file.reader(rows.charset);
      int previous = 0;
      for (int line = 0; line < rows.skippedLines && previous >= 0; ) {
        int next = reader.read();
        line += next == '\r' || (next == '\n' && previous != '\r') ? 1 : 0;
        previous = next;
      }
      reader.mark(1);
      if (previous != '\r' || reader.read() != '\n') {
        reader.reset();
      }
      return reader;
    }
  }

  private final class Fields extends AbstractBaseCsvCallbackHandler<TextRow> {
    private final boolean trims = options.flag(ReadOption.TRIM).orElse(true);
    private TextRow row = new TextRow(1, 0);
    private long length;

    @Override
    protected void handleBegin(long line) {
      row = new TextRow(skippedLines + line, row.width());
      length = 0;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int count, boolean quoted) {
      length += count;
      if (index == MAX_COLUMNS || length > MAX_ROW_LENGTH) {
        throw file.fault(
            row.line(),
            "The row is past the limit of %,d fields or %,d characters.",
            MAX_COLUMNS,
            MAX_ROW_LENGTH);
      }
      String text = new String(buffer, offset, count);
      row.set(index, trims && !quoted ? trim(text) : text, quoted ? Form.QUOTED : Form.BARE);
    }

    @Override
    protected TextRow buildRecord() {
      return row;
    }

    /** Also takes off the no-break spaces of text copied from a web page. */
    private static String trim(String text) {
      int start = 0;
      int end = text.length();
      while (start < end && isSpace(text.charAt(start))) {
        start++;
      }
      while (start < end && isSpace(text.charAt(end - 1))) {
        end--;
      }
      return text.substring(start, end);
    }

    private static boolean isSpace(char c) {
      return c == ' ' || c == '\t' || c == '\u00A0' || c == '\u3000';
    }
  }
}
