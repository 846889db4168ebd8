package dev.varve.sql.internal.file;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.sql.internal.error.SqlError;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Optional;

/**
 * A file as text: in the encoding of its byte order mark, or else in the stated one, or else in
 * UTF-8. Bytes that are not text in that encoding are an error, and are never replaced.
 *
 * @param advice the sentence that tells how to state another encoding
 */
public record TextFile(InputFile file, Charset charset, String advice) {
  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final char NO_CHARACTER = '\uFFFE';
  private static final int START_LENGTH = 256;

  public static TextFile of(InputFile file, Optional<Charset> stated, String advice) {
    String head = file.signature();
    if (head.equals("PK\3\4") || head.equals("\320\317\021\340")) {
      throw BAD_FILE.error(
          "%s is a workbook or an archive, not text. Save it as CSV or .xlsx.", file.name());
    } else if (head.equals("PAR1")) {
      throw BAD_FILE.error("%s is a Parquet file, not text.", file.name());
    }
    TextFile text = new TextFile(file, marked(head).or(() -> stated).orElse(UTF_8), advice);
    // UTF-16 without a mark is valid UTF-8, with a zero beside each letter.
    if (stated.isEmpty() && text.start().lines().limit(1).anyMatch(line -> line.contains("\0"))) {
      throw text.notText(1);
    }
    return text;
  }

  private static Optional<Charset> marked(String head) {
    if (head.equals("\377\376\0\0") || head.equals("\0\0\376\377")) {
      return Optional.of(Charset.forName("UTF-32"));
    }
    if (head.startsWith("\377\376") || head.startsWith("\376\377")) {
      return Optional.of(head.charAt(0) == '\377' ? UTF_16LE : UTF_16BE);
    }
    return head.startsWith("\357\273\277") ? Optional.of(UTF_8) : Optional.empty();
  }

  /** The text after any byte order mark. Give a failure to {@link #unreadable}. */
  public BufferedReader reader() throws IOException {
    return reader(charset.newDecoder());
  }

  private BufferedReader reader(CharsetDecoder decoder) throws IOException {
    BufferedReader reader = new BufferedReader(new InputStreamReader(file.bytes(), decoder));
    try {
      reader.mark(1);
      if (reader.read() != BYTE_ORDER_MARK) {
        reader.reset();
      }
      return reader;
    } catch (IOException e) {
      reader.close();
      throw e;
    }
  }

  /** The first few hundred characters. */
  public String start() {
    try (BufferedReader reader = reader()) {
      char[] start = new char[START_LENGTH];
      return new String(start, 0, Math.max(0, reader.read(start)));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** The whole text, for a script or another small file. */
  public String read() {
    try (BufferedReader reader = reader()) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return text.toString();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  public SqlError unreadable(IOException cause) {
    return cause instanceof CharacterCodingException
        ? notText(firstBadLine())
        : file.unreadable(cause);
  }

  private SqlError notText(long line) {
    return file.fault(line, "The text is not %s. %s", charset.name(), advice);
  }

  /** A decoder does not say where it failed, so the file is read again with the place marked. */
  private long firstBadLine() {
    CharsetDecoder marking =
        charset
            .newDecoder()
            .replaceWith(String.valueOf(NO_CHARACTER))
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE);
    try (BufferedReader reader = reader(marking)) {
      long line = 1;
      for (int previous = 0, c = reader.read(); c >= 0 && c != NO_CHARACTER; c = reader.read()) {
        line += c == '\r' || (c == '\n' && previous != '\r') ? 1 : 0;
        previous = c;
      }
      return line;
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }
}
