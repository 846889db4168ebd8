package dev.varve.sql.internal.file.staged;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text of a staged file, and a cursor that counts its lines. */
final class StagedText {
  /** Stands for bytes that are no text, so that only their record fails. */
  private static final String INVALID = "\uFFFF";

  private final String name;
  private final String text;
  private final @Nullable Charset violated;
  private int counted;
  private int line = 1;
  private int records;

  private StagedText(String name, String text, @Nullable Charset violated, StagedFormat format) {
    this.name = name;
    boolean skip = format.is(FormatOption.SKIP_BYTE_ORDER_MARK) && text.startsWith("\uFEFF");
    this.text = skip ? text.substring(1) : text;
    this.violated = violated;
  }

  static StagedText of(String name, byte[] packed, StagedFormat format) {
    String given = format.text(FormatOption.COMPRESSION);
    Compression compression =
        given.equals("AUTO") ? Compression.detect(name, packed) : Compression.valueOf(given);
    byte[] bytes = compression.unpack(name, packed);
    Charset charset = charset(format.text(FormatOption.ENCODING));
    String text = new String(bytes, charset);
    if (text.indexOf('\uFFFD') < 0
        || format.is(FormatOption.REPLACE_INVALID_CHARACTERS)
        || format.is(FormatOption.IGNORE_UTF8_ERRORS)) {
      return new StagedText(name, text, null, format);
    }
    try {
      CharBuffer marked =
          charset
              .newDecoder()
              .onMalformedInput(CodingErrorAction.REPLACE)
              .onUnmappableCharacter(CodingErrorAction.REPLACE)
              .replaceWith(INVALID)
              .decode(ByteBuffer.wrap(bytes));
      return new StagedText(name, marked.toString(), charset, format);
    } catch (CharacterCodingException e) {
      throw new IllegalStateException("A decoder that replaces does not fail", e);
    }
  }

  /** The charset of a name, which Snowflake also spells without punctuation. */
  static Charset charset(String name) {
    String spelling =
        name.toUpperCase(Locale.ROOT)
            .replaceAll("[-_]", "")
            .replaceFirst("^(UTF|WINDOWS|EUC|KOI8)", "$1-")
            .replaceFirst("^ISO(8859|2022)", "ISO-$1-")
            .replace("SHIFTJIS", "SHIFT_JIS");
    try {
      return Charset.forName(spelling);
    } catch (IllegalArgumentException e) {
      throw INVALID_OPTION
          .error("ENCODING must name a character set such as UTF8 or WINDOWS1252, not %s.", name)
          .causedBy(e);
    }
  }

  String name() {
    return name;
  }

  String text() {
    return text;
  }

  /** Forgets the records so far, which were a header. */
  void restartNumbers() {
    records = 0;
  }

  /** The next record, which lies between two offsets. */
  StagedRecord record(
      int start, int end, List<? extends @Nullable Object> fields, @Nullable String fault) {
    for (; counted < start; counted++) {
      line += text.charAt(counted) == '\n' ? 1 : 0;
    }
    if (violated != null && text.substring(start, end).contains(INVALID)) {
      fault =
          "The record holds bytes that are not "
              + violated
              + ". Set ENCODING, or REPLACE_INVALID_CHARACTERS = TRUE.";
    }
    return new StagedRecord(++records, line, fields, fault, CharBuffer.wrap(text, start, end));
  }
}
