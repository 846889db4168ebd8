package dev.varve.sql.internal.file.write;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Objects;

/**
 * Writes CSV with LF line ends. Quotes keep an empty text apart from NULL, and outer spaces from
 * being trimmed.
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

  public void write(PrintedRows rows, Writer out) throws IOException {
    String[] texts = rows.names().toArray(String[]::new);
    CsvWriter csv =
        CsvWriter.builder()
            .fieldSeparator(delimiter)
            .quoteCharacter(quote)
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(new Quoting(texts))
            .build(out);
    if (header) {
      csv.writeRecord(texts);
    }
    String[] fields = new String[texts.length];
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < texts.length; column++) {
        texts[column] = rows.text(row, column);
        fields[column] = Objects.requireNonNullElse(texts[column], nullText);
      }
      if (texts[0] == null && Arrays.stream(fields).allMatch(String::isEmpty)) {
        fields[0] = blankRowText;
      }
      csv.writeRecord(fields);
    }
    csv.flush();
  }

  /** Decides by the texts of the row being written, in which NULL is still null. */
  private final class Quoting implements QuoteStrategy {
    private final String[] texts;

    Quoting(String[] texts) {
      this.texts = texts;
    }

    @Override
    public boolean quoteEmpty(int line, int field) {
      return texts[field] != null;
    }

    @Override
    public boolean quoteValue(int line, int field, String value) {
      return texts[field] != null
          && (isSpace(value.charAt(0))
              || isSpace(value.charAt(value.length() - 1))
              || value.equals(nullText)
              || value.equals(NULL_MARKER)
              || (texts.length == 1 && value.chars().anyMatch(c -> ",;|\t".indexOf(c) >= 0)));
    }

    private static boolean isSpace(char c) {
      return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
  }
}
