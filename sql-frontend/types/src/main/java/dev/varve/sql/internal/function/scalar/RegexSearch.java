package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.re2j.Matcher;
import dev.varve.sql.internal.function.FunctionLimits;
import dev.varve.sql.internal.type.text.CodePoints;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A search that sees the subject only from a place on, and starts at one of its matches. */
record RegexSearch(String subject, String pattern, long start, long occurrence, String parameters) {
  RegexSearch(String subject, String pattern) {
    this(subject, pattern, 1, 1, "");
  }

  RegexSearch from(long newStart, long newOccurrence) {
    return new RegexSearch(subject, pattern, newStart, newOccurrence, parameters);
  }

  RegexSearch with(String newParameters) {
    return new RegexSearch(subject, pattern, start, occurrence, newParameters);
  }

  @Nullable String substring(Optional<Long> group) {
    List<Span> spans = spans(group, 1);
    return spans.isEmpty() || spans.get(0).start() < 0
        ? null
        : rest().substring(spans.get(0).start(), spans.get(0).end());
  }

  List<String> all(Optional<Long> group) {
    String rest = rest();
    return Lists.transform(
        spans(group, Integer.MAX_VALUE),
        span -> span.start() < 0 ? "" : rest.substring(span.start(), span.end()));
  }

  /** Where the match starts or, with the option 1, the place after it; 0 if there is none. */
  long place(long option, Optional<Long> group) {
    if (option != 0 && option != 1) {
      throw INVALID_ARGUMENT.error("The option of REGEXP_INSTR is 0 or 1, not %d.", option);
    }
    List<Span> spans = spans(group, 1);
    return spans.isEmpty() || spans.get(0).start() < 0
        ? 0
        : start + rest().codePointCount(0, option == 0 ? spans.get(0).start() : spans.get(0).end());
  }

  /** Replaces the one occurrence, or all if it is 0. */
  String replace(String replacement) {
    if (occurrence < 0) {
      throw INVALID_ARGUMENT.error(
          "The occurrence to replace is 0 for all, or counted from 1, not %d.", occurrence);
    }
    Regex regex = Regex.of(pattern, parameters);
    String rest = rest();
    StringBuilder result = new StringBuilder(CodePoints.slice(subject, 0, start - 1));
    int copied = 0;
    for (Matcher match : regex.matches(rest, Math.max(0, occurrence - 1))) {
      result.append(rest, copied, match.start());
      expand(replacement, regex, match, result);
      copied = match.end();
      if (occurrence > 0) {
        break;
      }
    }
    return result.append(rest, copied, rest.length()).toString();
  }

  /** In a replacement, a backslash and a digit is a group, and two backslashes are one. */
  private static void expand(String replacement, Regex regex, Matcher match, StringBuilder result) {
    for (int i = 0; i < replacement.length(); i++) {
      char next =
          i + 1 < replacement.length() && replacement.charAt(i) == '\\'
              ? replacement.charAt(i + 1)
              : ' ';
      if (next >= '0' && next <= '9') {
        result.append(
            Objects.toString(match.group(regex.group(Optional.of((long) next - '0'))), ""));
        i++;
      } else {
        result.append(replacement.charAt(i));
        i += next == '\\' ? 1 : 0;
      }
      FunctionLimits.checkText(result.length() / 2);
    }
  }

  private List<Span> spans(Optional<Long> askedGroup, int most) {
    Regex regex = Regex.of(pattern, parameters);
    int group = regex.group(askedGroup);
    List<Span> spans = new ArrayList<>();
    for (Matcher match : Iterables.limit(regex.matches(rest(), occurrence - 1), most)) {
      spans.add(new Span(match.start(group), match.end(group)));
    }
    return spans;
  }

  private String rest() {
    return CodePoints.slice(subject, start - 1, Long.MAX_VALUE);
  }

  /** Offsets into a string; negative for a group that took no part in the match. */
  private record Span(int start, int end) {}
}
