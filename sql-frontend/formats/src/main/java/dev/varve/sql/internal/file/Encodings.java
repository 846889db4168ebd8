package dev.varve.sql.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.sql.internal.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds a file's encoding, and proves that the whole file is text in it.
 *
 * <p>Unicode shows itself, by a byte order mark, by its zero bytes or by being valid. Nearly any
 * bytes are valid in a legacy encoding, so the only one taken unasked is Windows-1252, and only for
 * what {@linkplain WesternText reads like} Western European text.
 */
public final class Encodings {
  private static final int HEAD_SIZE = 1 << 13;
  private static final String JAPANESE_WINDOWS = "windows-31j";

  private Encodings() {}

  /** The encoding of a name in any usual spelling, such as {@code utf8} or {@code SHIFTJIS}. */
  public static Optional<Charset> named(String name) {
    String wanted = bare(name);
    // Files called Shift_JIS come from Windows, and use the characters that it added.
    if (wanted.equals("shiftjis") || wanted.equals("sjis") || wanted.equals("cp932")) {
      return Optional.of(Charset.forName(JAPANESE_WINDOWS));
    }
    try {
      return Optional.of(Charset.forName(name));
    } catch (IllegalArgumentException e) {
      return Charset.availableCharsets().values().stream()
          .filter(charset -> bare(charset.name()).equals(wanted))
          .findFirst();
    }
  }

  /**
   * The encoding that the content shows.
   *
   * @param advice gives the sentence that tells how to state an encoding, from a likely one
   */
  public static Charset detect(InputFile file, UnaryOperator<String> advice) {
    try {
      String head = head(file);
      Charset evident = marked(head);
      evident = evident == null ? unmarkedUtf16(head) : evident;
      if (evident != null) {
        return verify(file, evident);
      }
      if (head.contains("\u001B$B")) {
        throw file.fault(1, "This looks like ISO-2022-JP. %s", advice.apply("iso-2022-jp"));
      }
      long badLine = firstBadLine(file, UTF_8);
      if (badLine == 0) {
        return UTF_8;
      }
      boolean shiftJis = firstBadLine(file, Charset.forName(JAPANESE_WINDOWS)) == 0;
      if (WesternText.isLikely(file, shiftJis)) {
        return WesternText.CHARSET;
      }
      boolean eucJp = firstBadLine(file, Charset.forName("EUC-JP")) == 0;
      throw file.fault(
          badLine,
          "The text is not UTF-8, and its bytes do not tell which encoding it is. %s",
          advice.apply(eucJp ? "euc-jp" : shiftJis ? "shift_jis" : "windows-1252"));
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** The stated encoding, unless a byte order mark says otherwise. */
  public static Charset confirm(InputFile file, Charset stated) {
    try {
      Charset marked = marked(head(file));
      return verify(file, marked == null ? stated : marked);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** The first bytes, one to a character. */
  private static String head(InputFile file) throws IOException {
    String head;
    try (InputStream in = file.bytes()) {
      head = new String(in.readNBytes(HEAD_SIZE), ISO_8859_1);
    }
    if (head.startsWith("PK\3\4") || head.startsWith("\320\317\021\340")) {
      throw ErrorCode.BAD_FILE.error(
          "%s is a workbook or an archive, not text. Save it as CSV.", file.name());
    }
    if (head.startsWith("PAR1\025")) {
      throw ErrorCode.BAD_FILE.error("%s is Parquet, not text. Export it as CSV.", file.name());
    }
    return head;
  }

  private static @Nullable Charset marked(String head) {
    if (head.startsWith("\357\273\277")) {
      return UTF_8;
    }
    if (head.startsWith("\377\376")) {
      return head.startsWith("\0\0", 2) ? Charset.forName("UTF-32LE") : UTF_16LE;
    }
    if (head.startsWith("\0\0\376\377")) {
      return Charset.forName("UTF-32BE");
    }
    return head.startsWith("\376\377") ? UTF_16BE : null;
  }

  /** In UTF-16 every digit, delimiter and line end has a zero byte, always on the same side. */
  private static @Nullable Charset unmarkedUtf16(String head) {
    int[] zeros = new int[2];
    for (int i = head.indexOf(0); i >= 0; i = head.indexOf(0, i + 1)) {
      zeros[i % 2]++;
    }
    int most = Math.max(zeros[0], zeros[1]);
    if (most < 2 || most * 16 < head.length() || most < 4 * Math.min(zeros[0], zeros[1])) {
      return null;
    }
    return most == zeros[0] ? UTF_16BE : UTF_16LE;
  }

  private static Charset verify(InputFile file, Charset charset) throws IOException {
    long badLine = firstBadLine(file, charset);
    if (badLine != 0) {
      throw file.fault(badLine, "This line is not text in the encoding %s.", charset.name());
    }
    return charset;
  }

  /** The first line that does not decode, or 0 if all do. */
  private static long firstBadLine(InputFile file, Charset charset) throws IOException {
    CharsetDecoder decoder = charset.newDecoder();
    ByteBuffer bytes = ByteBuffer.allocate(HEAD_SIZE);
    CharBuffer chars = CharBuffer.allocate(2 * HEAD_SIZE);
    long line = 1;
    char previous = 0;
    try (InputStream in = file.bytes()) {
      for (boolean ended = false; !ended; bytes.compact()) {
        int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
        ended = count < 0;
        bytes.position(bytes.position() + Math.max(count, 0)).flip();
        CoderResult result = decoder.decode(bytes, chars.clear(), ended);
        char[] decoded = chars.array();
        for (int i = 0, end = chars.position(); i < end; previous = decoded[i++]) {
          if (decoded[i] == '\r' || (decoded[i] == '\n' && previous != '\r')) {
            line++;
          }
        }
        if (result.isError()) {
          return line;
        }
      }
    }
    return 0;
  }

  private static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }
}
