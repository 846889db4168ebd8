package dev.varve.sql.internal.file.staged;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.AbstractIterator;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.variant.JsonReader;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the documents of a JSON file, which blanks or commas separate, and parses each by itself,
 * so that a malformed one spoils no other.
 */
final class StagedJsonReader extends AbstractIterator<StagedRecord> {
  private final StagedText source;
  private final String text;
  private final StagedFormat format;
  private int at;
  private boolean inOuterArray;

  private StagedJsonReader(StagedText source, StagedFormat format) {
    this.source = source;
    this.text = source.text();
    this.format = format;
  }

  static StagedRecords open(StagedText source, StagedFormat format) {
    if (format.is(FormatOption.ENABLE_OCTAL)) {
      throw NOT_SUPPORTED.error("ENABLE_OCTAL = TRUE is not supported.");
    }
    return new StagedRecords(List.of(), new StagedJsonReader(source, format));
  }

  @Override
  protected @Nullable StagedRecord computeNext() {
    skipToDocument();
    if (at == text.length()) {
      boolean unclosed = inOuterArray;
      inOuterArray = false;
      return unclosed
          ? source.record(at, at, List.of(), "The file ends before its outer array is closed.")
          : endOfData();
    }
    int start = at;
    skipDocument();
    String document = text.substring(start, at);
    if (!format.is(FormatOption.MULTI_LINE) && document.indexOf('\n') >= 0) {
      return source.record(
          start, at, List.of(), "A record has several lines, but MULTI_LINE is FALSE.");
    }
    try {
      Variant value =
          JsonReader.read(
              document,
              format.is(FormatOption.ALLOW_DUPLICATE)
                  ? JsonReader.DuplicateKeys.LAST_WINS
                  : JsonReader.DuplicateKeys.FAIL);
      if (value != null && format.is(FormatOption.STRIP_NULL_VALUES)) {
        value = withoutNulls(value);
      }
      return source.record(start, at, Collections.singletonList(value), null);
    } catch (SqlError e) {
      return source.record(start, at, List.of(), e.detail());
    }
  }

  private void skipToDocument() {
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == (inOuterArray ? ']' : '[') && format.is(FormatOption.STRIP_OUTER_ARRAY)) {
        inOuterArray = !inOuterArray;
      } else if (c > ' ' && c != ',') {
        return;
      }
    }
  }

  /** Moves past a document. One that is cut short ends before the line that starts another. */
  private void skipDocument() {
    if ("{[\"'".indexOf(text.charAt(at)) < 0) {
      do {
        at++;
      } while (at < text.length() && !endsBareValue(text.charAt(at)));
      return;
    }
    BitSet isArray = new BitSet();
    int depth = 0;
    char last = ' ';
    do {
      char c = text.charAt(at);
      if (c == '\n' && text.startsWith("{", at + 1)) {
        boolean valueIsDue = last == ':' || (isArray.get(depth) && (last == ',' || last == '['));
        if (!valueIsDue) {
          return;
        }
      }
      at++;
      switch (c) {
        case '{', '[' -> isArray.set(++depth, c == '[');
        case '}', ']' -> depth--;
        case '"', '\'' -> skipString(c);
        default -> {}
      }
      last = c > ' ' ? c : last;
    } while (depth > 0 && at < text.length());
  }

  private boolean endsBareValue(char c) {
    return c == '\n' || (inOuterArray && (c == ',' || c == ']'));
  }

  private void skipString(char quote) {
    while (at < text.length() && text.charAt(at) != '\n') {
      char c = text.charAt(at++);
      if (c == quote) {
        return;
      } else if (c == '\\' && at < text.length()) {
        at++;
      }
    }
  }

  /** A null member is dropped. A null element leaves a gap, unless only gaps follow it. */
  private static Variant withoutNulls(Variant value) {
    if (value.type() == Variant.Type.OBJECT) {
      Map<String, Variant> members = new HashMap<>(value.members());
      members.values().removeIf(Variant.JSON_NULL::equals);
      members.replaceAll((key, member) -> withoutNulls(member));
      return Variant.object(members);
    } else if (value.type() != Variant.Type.ARRAY) {
      return value;
    }
    List<Variant> elements = new ArrayList<>();
    int kept = 0;
    for (Variant element : value.elements()) {
      boolean isNull = element.type() == Variant.Type.NULL_VALUE;
      elements.add(isNull ? Variant.UNDEFINED : withoutNulls(element));
      kept = isNull ? kept : elements.size();
    }
    return Variant.array(elements.subList(0, kept));
  }
}
