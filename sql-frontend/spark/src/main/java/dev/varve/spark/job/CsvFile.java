package dev.varve.spark.job;

import com.google.common.base.Throwables;
import com.google.common.collect.AbstractIterator;
import com.google.common.io.CharSource;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one CSV file, header first, without the blank ones. Spark's own reader does not tell
 * a line's number or whether a field had quotes, and it replaces bytes that it cannot decode.
 */
final class CsvFile extends AbstractIterator<CsvFile.Line> implements Closeable {
  /**
   * A record, which may span several lines.
   *
   * @param hasNeedlessQuotes whether a plain word or number is quoted; worked out for line 1 only
   */
  record Line(long number, List<@Nullable String> cells, boolean hasNeedlessQuotes) {}

  private final DataFile file;
  private final CsvReader<Line> reader;
  private final Iterator<Line> lines;

  CsvFile(DataFile file, CsvSyntax syntax, Configuration hadoop) throws IOException {
    this.file = file;
    CharSource text =
        new CharSource() {
          @Override
          public Reader openStream() throws IOException {
            return open(file.path(), Charset.forName(syntax.encoding()), hadoop);
          }
        };
    // The file now ends in a blank line, unless an open quote swallows that.
    Reader padded = CharSource.concat(text, CharSource.wrap("\n\n")).openStream();
    this.reader =
        CsvReader.builder()
            .fieldSeparator(syntax.delimiter())
            .trimWhitespacesAroundQuotes(true)
            .skipEmptyLines(false)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .build(new LineBuilder(syntax), padded);
    this.lines = reader.iterator();
  }

  private static Reader open(Path path, Charset charset, Configuration hadoop) throws IOException {
    InputStream stored = path.getFileSystem(hadoop).open(path);
    CompressionCodec codec = new CompressionCodecFactory(hadoop).getCodec(path);
    InputStream bytes = codec == null ? stored : codec.createInputStream(stored);
    return new InputStreamReader(
        BOMInputStream.builder().setInputStream(bytes).get(), charset.newDecoder());
  }

  @Override
  protected @Nullable Line computeNext() {
    try {
      while (lines.hasNext()) {
        Line line = lines.next();
        if (line.cells.stream().anyMatch(Objects::nonNull)) {
          if (!lines.hasNext()) {
            throw new BadInput("%s: A quote is never closed.", file.place(line.number));
          }
          return line;
        }
      }
      return endOfData();
    } catch (UncheckedIOException | CsvParseException e) {
      Throwable cause = Throwables.getRootCause(e);
      throw cause instanceof CharacterCodingException
          ? new BadInput("%s is in another encoding. Name it with --encoding.", file.name())
          : new BadInput(
              "%s cannot be read as CSV: %s", file.name(), String.valueOf(cause.getMessage()));
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private static final class LineBuilder extends CsvCallbackHandler<Line> {
    private final CsvSyntax syntax;
    private List<@Nullable String> cells = new ArrayList<>();
    private long number;
    private boolean hasNeedlessQuotes;

    LineBuilder(CsvSyntax syntax) {
      this.syntax = syntax;
    }

    @Override
    protected void beginRecord(long line) {
      cells = new ArrayList<>(cells.size());
      number = line;
      hasNeedlessQuotes = false;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
      String field = new String(buffer, offset, length);
      hasNeedlessQuotes |= number == 1 && quoted && field.matches("[\\p{L}\\d_]+");
      cells.add(syntax.cell(field, quoted));
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
      throw new IllegalStateException("Comments are not enabled");
    }

    @Override
    protected void setEmpty() {
      cells.clear();
    }

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return cells.size();
    }

    @Override
    protected Line buildRecord() {
      return new Line(number, cells, hasNeedlessQuotes);
    }
  }
}
