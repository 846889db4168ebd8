package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import com.google.common.math.LongMath;
import dev.varve.sql.internal.function.FunctionLimits;
import dev.varve.sql.internal.type.text.CodePoints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes text out of other text, by code point. A result too long is refused before it is built. */
final class TextEditing {
  private TextEditing() {}

  static String join(String separator, List<String> parts) {
    long units = (long) separator.length() * (parts.size() - 1);
    for (String part : parts) {
      units += part.length();
    }
    FunctionLimits.checkText(
        units / 2); // A character is at most two units; the exact check comes after.
    return String.join(separator, parts);
  }

  static String repeat(String text, long count) {
    if (count <= 0 || text.isEmpty()) {
      return "";
    }
    FunctionLimits.checkText(LongMath.saturatedMultiply(CodePoints.length(text), count));
    return text.repeat((int) count);
  }

  /** As much of the repeated pad as brings the text to a length. */
  static String padding(String text, long length, String pad) {
    long missing = Math.max(length, 0) - CodePoints.length(text);
    if (missing <= 0 || pad.isEmpty()) {
      return "";
    }
    int padLength = CodePoints.length(pad);
    return repeat(pad, missing / padLength) + CodePoints.slice(pad, 0, missing % padLength);
  }

  /** Replaces so many characters from a place on. */
  static String insert(String text, long place, long length, String inserted) {
    if (place < 1 || length < 0) {
      throw INVALID_ARGUMENT.error(
          "INSERT cannot replace %d characters at position %d.", length, place);
    }
    return CodePoints.slice(text, 0, place - 1)
        + inserted
        + CodePoints.slice(text, LongMath.saturatedAdd(place - 1, length), Long.MAX_VALUE);
  }

  static String trimStart(String text, String unwanted) {
    int start = 0;
    while (start < text.length() && unwanted.indexOf(text.codePointAt(start)) >= 0) {
      start = text.offsetByCodePoints(start, 1);
    }
    return text.substring(start);
  }

  static String trimEnd(String text, String unwanted) {
    int end = text.length();
    while (end > 0 && unwanted.indexOf(text.codePointBefore(end)) >= 0) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end);
  }

  static String capitalize(String text, String delimiters) {
    StringBuilder result = new StringBuilder(text.length());
    boolean startsWord = true;
    for (int character : text.codePoints().toArray()) {
      boolean delimiter = delimiters.indexOf(character) >= 0;
      result.appendCodePoint(
          delimiter
              ? character
              : startsWord ? Character.toUpperCase(character) : Character.toLowerCase(character));
      startsWord = delimiter;
    }
    return result.toString();
  }

  /** A character of {@code from} that has no partner in {@code to} is removed. */
  static String translate(String text, String from, String to) {
    int[] sources = from.codePoints().toArray();
    int[] targets = to.codePoints().toArray();
    if (targets.length > sources.length) {
      throw INVALID_ARGUMENT.error(
          "TRANSLATE has more characters in %s than in %s.",
          CodePoints.quoted(to), CodePoints.quoted(from));
    }
    Map<Integer, String> replacements = new HashMap<>();
    for (int i = 0; i < sources.length; i++) {
      replacements.putIfAbsent(
          sources[i], i < targets.length ? Character.toString(targets[i]) : "");
    }
    return text.codePoints()
        .mapToObj(character -> replacements.getOrDefault(character, Character.toString(character)))
        .collect(Collectors.joining());
  }
}
