package dev.varve.sql.internal.type.variant;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.base.Ascii;
import dev.varve.sql.internal.error.SnowflakeError;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.text.CodePoints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON as leniently as Snowflake does: names need no quotes, strings may have single ones,
 * keywords may be in any case, and an element may be {@code undefined} or left out.
 */
public final class JsonReader {
  private static final int MAX_DIGITS = 38;
  private static final Set<String> KEYWORDS = Set.of("true", "false", "null", "undefined");

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_MISSING_VALUES,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
              JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
              JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Variant.MAX_DEPTH)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  /** What to do when an object has a key twice. */
  public enum DuplicateKeys {
    FAIL,
    LAST_WINS
  }

  private final String text;
  private final JsonParser parser;
  private final DuplicateKeys duplicates;

  private JsonReader(String text, JsonParser parser, DuplicateKeys duplicates) {
    this.text = text;
    this.parser = parser;
    this.duplicates = duplicates;
  }

  /** The one value that the text holds, or null if it is blank. */
  public static @Nullable Variant read(String text, DuplicateKeys duplicates) {
    try (JsonParser parser = FACTORY.createParser(withStandardKeywords(text))) {
      return new JsonReader(text, parser, duplicates).document();
    } catch (StreamConstraintsException e) {
      throw LIMIT_EXCEEDED
          .error(
              "The JSON %s is too large: %s.",
              CodePoints.quoted(text), e.getOriginalMessage().replaceFirst(", from `.*`", ""))
          .causedBy(e);
    } catch (JsonProcessingException e) {
      // What follows the first clause is advice for Java programmers.
      String problem =
          e.getOriginalMessage().replaceFirst("(?s)(: (was )?expect|: enable| \\(for ).*", "");
      throw invalid(text, e.getLocation(), problem).causedBy(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lowers the case of keywords and turns undefined into null, moving no other character. */
  private static char[] withStandardKeywords(String text) {
    char[] json = text.toCharArray();
    for (int start = 0; start < json.length; ) {
      int end = tokenEnd(text, start);
      String word =
          Character.isLetter(json[start]) ? Ascii.toLowerCase(text.substring(start, end)) : "";
      if (KEYWORDS.contains(word) && !isBeforeColon(text, end)) {
        (word.equals("undefined") ? "null     " : word).getChars(0, word.length(), json, start);
      }
      start = end;
    }
    return json;
  }

  /** The end of the string, word or other character that starts here. */
  private static int tokenEnd(String text, int start) {
    char first = text.charAt(start);
    int end = start + 1;
    if (first == '"' || first == '\'') {
      while (end < text.length() && text.charAt(end) != first) {
        end += text.charAt(end) == '\\' ? 2 : 1;
      }
      return end + 1;
    }
    while (Character.isLetter(first)
        && end < text.length()
        && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isBeforeColon(String text, int index) {
    int next = index;
    while (next < text.length() && text.charAt(next) <= ' ') {
      next++;
    }
    return text.startsWith(":", next);
  }

  private @Nullable Variant document() throws IOException {
    if (parser.nextToken() == null) {
      return null;
    }
    Variant value = value().defined();
    if (value == null || parser.nextToken() != null) {
      throw invalid(text, parser.currentTokenLocation(), "Expected exactly one value");
    }
    return value;
  }

  private Variant value() throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object();
      case START_ARRAY -> array();
      case VALUE_STRING -> Variant.of(parser.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number();
      case VALUE_TRUE, VALUE_FALSE -> Variant.of(parser.getBooleanValue());
      default -> // The parser reports a gap as a null.
          text.regionMatches(
                  true, (int) parser.currentTokenLocation().getCharOffset(), "null", 0, 4)
              ? Variant.JSON_NULL
              : Variant.UNDEFINED;
    };
  }

  private Variant object() throws IOException {
    Map<String, Variant> members = new HashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      if (duplicates == DuplicateKeys.FAIL && members.containsKey(key)) {
        throw invalid(
            text, parser.currentTokenLocation(), "Duplicate key " + CodePoints.quoted(key));
      }
      parser.nextToken();
      Variant value = value().defined();
      if (value == null) {
        throw invalid(text, parser.currentTokenLocation(), "Missing value");
      }
      members.put(key, value);
    }
    return Variant.object(members);
  }

  private Variant array() throws IOException {
    List<Variant> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(value());
    }
    return Variant.array(elements);
  }

  /** A number stays exact unless it has an exponent or more digits than a NUMBER. */
  private Variant number() throws IOException {
    String written = parser.getText();
    if (!parser.isNaN() && written.indexOf('e') < 0 && written.indexOf('E') < 0) {
      BigDecimal exact = parser.getDecimalValue().stripTrailingZeros();
      if (exact.precision() - Math.min(0, exact.scale()) <= MAX_DIGITS
          && exact.scale() < MAX_DIGITS) {
        return Variant.of(exact);
      }
    }
    return Variant.of(parser.getDoubleValue());
  }

  private static SqlError invalid(String text, JsonLocation location, String problem) {
    return INVALID_VALUE
        .error(
            "%s is not valid JSON. %s at character %d.",
            CodePoints.quoted(text), problem, location.getCharOffset() + 1)
        .numbered(SnowflakeError.NOT_JSON);
  }
}
