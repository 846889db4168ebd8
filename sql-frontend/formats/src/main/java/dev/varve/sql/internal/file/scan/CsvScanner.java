package dev.varve.sql.internal.file.scan;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.file.raw.RawRowsBuilder.MAX_ROW_LENGTH;

import dev.varve.sql.internal.file.TextFile;
import dev.varve.sql.internal.file.raw.RawRows;
import dev.varve.sql.internal.file.raw.RawRowsBuilder;
import dev.varve.sql.internal.file.scan.CsvBlock.Syntax;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a CSV file on all cores. The text is cut into blocks at line breaks, and each is split as
 * if it started a row. Where one turns out to end inside a quoted field, the next is split again
 * with that row in front.
 */
final class CsvScanner {
  private static final int BLOCK_LENGTH = 1 << 18;
  private static final int BLOCKS_FOR_EACH_CORE = 8;

  private final TextFile text;
  private final BufferedReader reader;
  private final char[] buffer;

  private CsvScanner(TextFile text, BufferedReader reader, int blockLength) {
    this.text = text;
    this.reader = reader;
    this.buffer = new char[blockLength];
  }

  /** The first lines below the skipped ones, whole and about so long. */
  static String head(TextFile text, int skippedLines, int length) {
    try (BufferedReader reader = text.reader()) {
      return new CsvScanner(text, reader, length).skip(skippedLines).nextBlock();
    } catch (IOException e) {
      throw text.unreadable(e);
    }
  }

  static RawRows scan(TextFile text, int skippedLines, Syntax syntax) {
    try (BufferedReader reader = text.reader()) {
      return new CsvScanner(text, reader, BLOCK_LENGTH)
          .skip(skippedLines)
          .scan(skippedLines, syntax);
    } catch (IOException e) {
      throw text.unreadable(e);
    }
  }

  private RawRows scan(int skippedLines, Syntax syntax) throws IOException {
    RawRowsBuilder rows = new RawRowsBuilder();
    long linesAbove = skippedLines;
    String unfinished = "";
    for (List<String> texts = nextBlocks(); !texts.isEmpty(); texts = nextBlocks()) {
      List<CsvBlock> guesses =
          texts.parallelStream().map(block -> CsvBlock.split(block, syntax)).toList();
      for (int i = 0; i < texts.size(); i++) {
        CsvBlock block =
            unfinished.isEmpty()
                ? guesses.get(i)
                : CsvBlock.split(unfinished + texts.get(i), syntax);
        rows.addAll(block.rows(), linesAbove);
        linesAbove += block.linesDone();
        if (block.fault().isPresent()) {
          throw text.file().fault(linesAbove + 1, "%s", block.fault().get());
        }
        unfinished = block.unfinishedRow();
      }
    }
    if (!unfinished.isEmpty()) {
      throw text.file().fault(linesAbove + 1, "A quote is never closed. %s", syntax.quoteAdvice());
    }
    return rows.build();
  }

  private List<String> nextBlocks() throws IOException {
    List<String> blocks = new ArrayList<>();
    while (blocks.size() < BLOCKS_FOR_EACH_CORE * Runtime.getRuntime().availableProcessors()) {
      String block = nextBlock();
      if (block.isEmpty()) {
        break;
      }
      blocks.add(block);
    }
    return blocks;
  }

  /** Whole lines, each with its line break; nothing at the end of the file. */
  private String nextBlock() throws IOException {
    int count = 0;
    for (int read = 0; read >= 0 && count < buffer.length; count += Math.max(read, 0)) {
      read = reader.read(buffer, count, buffer.length - count);
    }
    return count == 0 ? "" : new String(buffer, 0, count).concat(restOfLine(buffer[count - 1]));
  }

  private CsvScanner skip(int lines) throws IOException {
    for (int line = 0; line < lines; line++) {
      restOfLine(' ');
    }
    return this;
  }

  /** What follows the given character, up to and with the end of its line. */
  private String restOfLine(char after) throws IOException {
    StringBuilder rest = new StringBuilder();
    int last = after;
    while (last != '\n' && last != '\r') {
      if (rest.length() > MAX_ROW_LENGTH) {
        throw BAD_FILE.error(
            "%s has a line longer than the limit of %,d characters.",
            text.file().name(), MAX_ROW_LENGTH);
      }
      last = reader.read();
      last = last < 0 ? '\n' : last;
      rest.append((char) last);
    }
    reader.mark(1);
    if (last == '\r' && reader.read() == '\n') {
      return rest.append('\n').toString();
    }
    reader.reset();
    return rest.toString();
  }
}
