package dev.varve.sql.internal.file.staged;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Splits text into records and fields by a CSV format. No library does: Snowflake has delimiters of
 * several characters, an escape inside quotes and another outside, and goes on after a bad record.
 */
final class StagedCsvReader extends AbstractIterator<StagedRecord> {
  private final StagedText source;
  private final String text;
  private final String fieldDelimiter;
  private final String recordDelimiter;
  private final int quote;
  private final int quotedEscape;
  private final int bareEscape;
  private final boolean trims;
  private final boolean skipsBlankLines;
  private final boolean emptyIsNull;
  private final boolean multiLine;
  private final List<String> nullTexts;
  private int at;
  private @Nullable String fault;

  private StagedCsvReader(StagedText source, StagedFormat format) {
    this.source = source;
    text = source.text();
    fieldDelimiter = format.text(FormatOption.FIELD_DELIMITER);
    recordDelimiter = format.text(FormatOption.RECORD_DELIMITER);
    quote = character(format, FormatOption.FIELD_OPTIONALLY_ENCLOSED_BY);
    quotedEscape = character(format, FormatOption.ESCAPE);
    bareEscape = character(format, FormatOption.ESCAPE_UNENCLOSED_FIELD);
    trims = format.is(FormatOption.TRIM_SPACE);
    skipsBlankLines = format.is(FormatOption.SKIP_BLANK_LINES);
    emptyIsNull = format.is(FormatOption.EMPTY_FIELD_AS_NULL);
    multiLine = format.is(FormatOption.MULTI_LINE);
    nullTexts = format.texts(FormatOption.NULL_IF);
  }

  static StagedRecords open(StagedText source, StagedFormat format) {
    StagedCsvReader reader = new StagedCsvReader(source, format);
    reader.skipLines(format.skippedLines());
    List<StagedRecords.Declared> columns = new ArrayList<>();
    if (format.is(FormatOption.PARSE_HEADER) && reader.hasNext()) {
      StagedRecord header = requireNonNull(reader.next());
      if (header.fault() != null || header.fields().contains(null)) {
        throw BAD_FILE.error(
            "%s, line %d: %s",
            source.name(),
            header.line(),
            Objects.requireNonNullElse(header.fault(), "A column of the header has no name."));
      }
      for (Object name : header.fields()) {
        columns.add(
            new StagedRecords.Declared(new Field(String.valueOf(name), SqlType.VARCHAR), true));
      }
      source.restartNumbers();
    }
    return new StagedRecords(columns, reader);
  }

  private static int character(StagedFormat format, FormatOption option) {
    return format.text(option).isEmpty() ? -1 : format.text(option).charAt(0);
  }

  /** SKIP_HEADER counts lines, whatever ends a record. */
  private void skipLines(int count) {
    char lineEnd = recordDelimiter.equals("\r") ? '\r' : '\n';
    for (int i = 0; i < count && at < text.length(); i++) {
      int end = text.indexOf(lineEnd, at);
      at = end < 0 ? text.length() : end + 1;
    }
  }

  @Override
  protected @Nullable StagedRecord computeNext() {
    while (skipsBlankLines && recordEnd(at) > 0) {
      at += recordEnd(at);
    }
    if (at >= text.length()) {
      return endOfData();
    }
    int start = at;
    fault = null;
    List<@Nullable String> fields = new ArrayList<>();
    fields.add(field());
    while (fieldEnd(at) > 0) {
      at += fieldDelimiter.length();
      fields.add(field());
    }
    int end = at;
    at += recordEnd(at);
    return source.record(start, end, fields, fault);
  }

  /** The length of the field delimiter at an offset, or 0. */
  private int fieldEnd(int offset) {
    return text.startsWith(fieldDelimiter, offset) ? fieldDelimiter.length() : 0;
  }

  /** The length of the record delimiter at an offset, or 0. A new line may be Windows's. */
  private int recordEnd(int offset) {
    if (text.startsWith(recordDelimiter, offset)) {
      return recordDelimiter.length();
    }
    return text.startsWith("\r\n", offset) && recordDelimiter.equals("\n") ? 2 : 0;
  }

  private boolean atEndOfField() {
    return at >= text.length() || fieldEnd(at) > 0 || recordEnd(at) > 0;
  }

  private void skipSpace() {
    while (trims && !atEndOfField() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private @Nullable String field() {
    skipSpace();
    return at < text.length() && text.charAt(at) == quote ? quoted() : bare();
  }

  private @Nullable String bare() {
    int start = at;
    StringBuilder unescaped = null;
    int copied = start;
    while (!atEndOfField()) {
      int escaped = text.charAt(at) == bareEscape ? escapable(at + 1) : 0;
      if (escaped > 0) {
        unescaped = (unescaped == null ? new StringBuilder() : unescaped).append(text, copied, at);
        copied = at + 1;
      }
      at += 1 + escaped;
    }
    String written = trimmed(text.substring(start, at));
    if (nullTexts.contains(written) || (emptyIsNull && written.isEmpty())) {
      return null;
    }
    return unescaped == null ? written : trimmed(unescaped.append(text, copied, at).toString());
  }

  /** The length of what an escape before this offset makes literal. Otherwise it is itself text. */
  private int escapable(int offset) {
    boolean itself = offset < text.length() && text.charAt(offset) == bareEscape;
    return itself ? 1 : Math.max(fieldEnd(offset), recordEnd(offset));
  }

  private String trimmed(String field) {
    return trims ? field.stripTrailing() : field;
  }

  private @Nullable String quoted() {
    StringBuilder value = new StringBuilder();
    for (at++; ; at++) {
      if (at >= text.length() || (!multiLine && recordEnd(at) > 0)) {
        return failed("A field opens with " + (char) quote + ", which is never closed.");
      }
      char c = text.charAt(at);
      int next = at + 1 < text.length() ? text.charAt(at + 1) : -2;
      if ((c == quote && next == quote)
          || (c != quote && c == quotedEscape && (next == quote || next == c))) {
        c = text.charAt(++at);
      } else if (c == quote) {
        break;
      }
      value.append(c);
    }
    at++;
    skipSpace();
    if (!atEndOfField()) {
      return failed(
          "Found the character '%s' after a closing quote, instead of a delimiter."
              .formatted(Character.toString(text.codePointAt(at))));
    }
    String field = value.toString();
    return nullTexts.contains(field) ? null : field;
  }

  /** Gives up on the record, and moves to its end. */
  private @Nullable String failed(String why) {
    fault = why;
    while (at < text.length() && recordEnd(at) == 0) {
      at++;
    }
    return null;
  }
}
