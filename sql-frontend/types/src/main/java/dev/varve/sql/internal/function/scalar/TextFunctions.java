package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.function.scalar.Parameters.BYTES;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Scalars.COUNT;
import static dev.varve.sql.internal.function.scalar.Scalars.function;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.function.FunctionLimits;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.text.Splitting;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of text. Places and lengths count code points, and places start at 1. */
final class TextFunctions {

  private static final String WORD_DELIMITERS = " \t\n\r\f\013!?@\"^#$&~_,.:;+-*%/|\\[](){}<>";

  private TextFunctions() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "||", "CONCAT" -> TextFunctions::concat;
      case "CONCAT_WS" ->
          site ->
              function(
                  stringType(site),
                  string(site),
                  string(site).repeated(1),
                  (separator, parts) -> asString(site, TextEditing.join(separator, parts)));
      case "UPPER" -> function(SqlType.VARCHAR, TEXT, text -> text.toUpperCase(Locale.ROOT));
      case "LOWER" -> function(SqlType.VARCHAR, TEXT, text -> text.toLowerCase(Locale.ROOT));
      case "INITCAP" ->
          function(SqlType.VARCHAR, TEXT, TEXT.or(WORD_DELIMITERS), TextEditing::capitalize);
      case "LENGTH", "LEN", "CHAR_LENGTH", "CHARACTER_LENGTH" ->
          site ->
              isBinary(site)
                  ? function(COUNT, BYTES, Binary::length)
                  : function(COUNT, TEXT, CodePoints::length);
      case "OCTET_LENGTH" ->
          site -> function(COUNT, EncodingFunctions.bytes(site), bytes -> bytes.length);
      case "BIT_LENGTH" ->
          site -> function(COUNT, EncodingFunctions.bytes(site), bytes -> bytes.length * 8L);
      case "TRIM" ->
          function(
              SqlType.VARCHAR,
              TEXT,
              TEXT.or(" "),
              (text, unwanted) ->
                  TextEditing.trimEnd(TextEditing.trimStart(text, unwanted), unwanted));
      case "LTRIM" -> function(SqlType.VARCHAR, TEXT, TEXT.or(" "), TextEditing::trimStart);
      case "RTRIM" -> function(SqlType.VARCHAR, TEXT, TEXT.or(" "), TextEditing::trimEnd);
      case "LPAD" -> site -> padding(site, (text, padding) -> padding + text);
      case "RPAD" -> site -> padding(site, (text, padding) -> text + padding);
      case "SUBSTR", "SUBSTRING" ->
          site -> slicing(site, WHOLE.and(WHOLE.or(Long.MAX_VALUE), Slice::new));
      case "LEFT" -> site -> slicing(site, WHOLE.map(length -> new Slice(1, length)));
      case "RIGHT" -> site -> slicing(site, WHOLE.map(Slice::last));
      case "INSERT" ->
          site ->
              function(
                  stringType(site),
                  string(site),
                  WHOLE,
                  WHOLE,
                  string(site),
                  (text, place, length, inserted) ->
                      asString(site, TextEditing.insert(text, place, length, inserted)));
      case "REPLACE" -> TextFunctions::replace;
      case "COLLATE" -> CollatedCalls::collate;
      case "COLLATION" -> CollatedCalls::collation;
      case "TRANSLATE" -> function(SqlType.VARCHAR, TEXT, TEXT, TEXT, TextEditing::translate);
      case "REVERSE" ->
          site ->
              function(
                  stringType(site),
                  string(site),
                  text -> asString(site, new StringBuilder(text).reverse().toString()));
      case "REPEAT" -> function(SqlType.VARCHAR, TEXT, WHOLE, TextEditing::repeat);
      case "SPACE" -> function(SqlType.VARCHAR, WHOLE, count -> TextEditing.repeat(" ", count));
      case "CONTAINS" ->
          site -> function(SqlType.BOOLEAN, searched(site), searched(site), String::contains);
      case "STARTSWITH" ->
          site ->
              function(
                  SqlType.BOOLEAN,
                  searched(site),
                  searched(site),
                  (text, start) -> text.startsWith(start));
      case "ENDSWITH" ->
          site -> function(SqlType.BOOLEAN, searched(site), searched(site), String::endsWith);
      case "POSITION", "CHARINDEX" ->
          site ->
              function(
                  COUNT, searched(site), searched(site), WHOLE.or(1L), TextFunctions::position);
      case "SPLIT" -> site -> function(SqlType.ARRAY, parts(site), ArrayFunctions::of);
      case "SPLIT_PART" ->
          site -> function(SqlType.VARCHAR, parts(site), WHOLE, TextFunctions::splitPart);
      case "STRTOK" ->
          function(SqlType.VARCHAR, TEXT, TEXT.or(" "), WHOLE.or(1L), TextFunctions::token);
      case "STRTOK_TO_ARRAY" ->
          function(
              SqlType.ARRAY,
              TEXT,
              TEXT.or(" "),
              (text, delimiters) -> ArrayFunctions.of(Splitting.tokens(text, delimiters)));
      case "ASCII" ->
          function(
              COUNT,
              TEXT,
              text ->
                  text.isEmpty()
                      ? 0
                      : Byte.toUnsignedInt(CodePoints.slice(text, 0, 1).getBytes(UTF_8)[0]));
      case "UNICODE" -> function(COUNT, TEXT, text -> text.isEmpty() ? 0 : text.codePointAt(0));
      case "CHR", "CHAR" -> function(SqlType.varchar(1), WHOLE, TextFunctions::character);
      case "EDITDISTANCE" ->
          function(
              COUNT,
              TEXT,
              TEXT,
              WHOLE.or(Long.MAX_VALUE),
              (a, b, most) -> Math.min(editDistance(a, b), Math.max(0, most)));
      default -> null;
    };
  }

  /** Text or, if the first argument is a BINARY, bytes as text with a character for each. */
  private static Parameter<String> string(CallSite site) {
    return isBinary(site) ? BYTES.map(bytes -> new String(bytes.toByteArray(), ISO_8859_1)) : TEXT;
  }

  private static Parameter<String> searched(CallSite site) {
    return string(site).map(CollatedCalls.folding(site));
  }

  /** A text and a separator, as the parts of the text. */
  private static Parameter<List<String>> parts(CallSite site) {
    return TEXT.and(TEXT, CollatedCalls.splitting(site));
  }

  private static Signature replace(CallSite site) {
    return function(
        SqlType.VARCHAR,
        parts(site),
        TEXT.or(""),
        (parts, replacement) -> TextEditing.join(replacement, parts));
  }

  private static SqlType stringType(CallSite site) {
    return isBinary(site) ? SqlType.BINARY : SqlType.VARCHAR;
  }

  /** Undoes {@link #string}. */
  private static Object asString(CallSite site, String text) {
    return isBinary(site) ? text.getBytes(ISO_8859_1) : text;
  }

  /** Bytes have no default to be padded with. */
  private static Signature padding(CallSite site, BinaryOperator<String> join) {
    return function(
        stringType(site),
        string(site),
        WHOLE,
        isBinary(site) ? string(site) : TEXT.or(" "),
        (text, length, pad) ->
            asString(
                site,
                join.apply(
                    CodePoints.slice(text, 0, length), TextEditing.padding(text, length, pad))));
  }

  private static Signature slicing(CallSite site, Parameter<Slice> slice) {
    return isBinary(site)
        ? function(site.type(0), BYTES, slice, (binary, part) -> part.of(binary))
        : function(
            site.type(0).kind() == Kind.VARCHAR ? site.type(0) : SqlType.VARCHAR,
            TEXT,
            slice,
            (text, part) -> part.of(text));
  }

  private static Signature concat(CallSite site) {
    if (site.types().stream().anyMatch(type -> type.kind() == Kind.BINARY)) {
      return function(
          SqlType.BINARY,
          BYTES.repeated(1),
          parts -> {
            FunctionLimits.checkText(parts.stream().mapToLong(part -> 2L * part.length()).sum());
            return Bytes.concat(parts.stream().map(Binary::toByteArray).toArray(byte[][]::new));
          });
    }
    long length = 0;
    for (SqlType type : site.types()) {
      length += type.kind() == Kind.VARCHAR ? type.precision() : SqlType.DEFAULT_LENGTH;
    }
    return function(
        SqlType.varchar((int) Math.min(length, SqlType.DEFAULT_LENGTH)),
        TEXT.repeated(1),
        parts -> TextEditing.join("", parts));
  }

  private static long position(String wanted, String text, long start) {
    if (start - 1 > CodePoints.length(text)) {
      return 0;
    }
    int found = text.indexOf(wanted, text.offsetByCodePoints(0, (int) Math.max(start, 1) - 1));
    return found < 0 ? 0 : text.codePointCount(0, found) + 1L;
  }

  private static String splitPart(List<String> parts, long place) {
    long index = place < 0 ? parts.size() + place : Math.max(place, 1) - 1;
    return index >= 0 && index < parts.size() ? parts.get((int) index) : "";
  }

  private static @Nullable String token(String text, String delimiters, long place) {
    List<String> tokens = Splitting.tokens(text, delimiters);
    return place >= 1 && place <= tokens.size() ? tokens.get((int) place - 1) : null;
  }

  private static String character(long codePoint) {
    if (codePoint < 0
        || codePoint > Character.MAX_CODE_POINT
        || Character.getType((int) codePoint) == Character.SURROGATE) {
      throw INVALID_ARGUMENT.error("%d is not the code point of a character.", codePoint);
    }
    return Character.toString((int) codePoint);
  }

  /** Levenshtein's distance, keeping one row of the table. */
  private static int editDistance(String first, String second) {
    FunctionLimits.checkSteps((long) first.length() * second.length(), second);
    int[] target = second.codePoints().toArray();
    int[] edits = IntStream.rangeClosed(0, target.length).toArray();
    for (int character : first.codePoints().toArray()) {
      int diagonal = edits[0]++;
      for (int j = 1; j <= target.length; j++) {
        int replace = diagonal + (character == target[j - 1] ? 0 : 1);
        diagonal = edits[j];
        edits[j] = Math.min(replace, Math.min(edits[j], edits[j - 1]) + 1);
      }
    }
    return edits[target.length];
  }

  static boolean isBinary(CallSite site) {
    return site.type(0).kind() == Kind.BINARY;
  }
}
