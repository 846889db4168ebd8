package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.re2j.Matcher;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.function.Limits;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.text.CodePoints;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** LIKE and the regular expression functions. */
final class PatternFunctions {
  private PatternFunctions() {}

  static @Nullable Definition define(String name) {
    return switch (name) {
      case "LIKE", "ILIKE" -> site -> like(site, name.equals("ILIKE"));
      case "RLIKE", "REGEXP_LIKE" ->
          function(
              SqlType.BOOLEAN,
              TEXT,
              TEXT.and(TEXT.or(""), Regex::of),
              (text, regex) -> regex.matchesAll(text));
      case "REGEXP_COUNT" ->
          function(
              TextFunctions.COUNT,
              TEXT.and(TEXT, Search::new),
              place(),
              TEXT.or(""),
              (search, start, parameters) ->
                  search.from(start, 1).with(parameters).all(Optional.of(0L)).size());
      case "REGEXP_SUBSTR" ->
          function(
              SqlType.VARCHAR, search().and(TEXT.or(""), Search::with), group(), Search::substring);
      case "REGEXP_SUBSTR_ALL", "REGEXP_EXTRACT_ALL" ->
          function(
              SqlType.ARRAY,
              search().and(TEXT.or(""), Search::with),
              group(),
              (search, group) -> ArrayFunctions.of(search.all(group)));
      case "REGEXP_INSTR" ->
          function(
              TextFunctions.COUNT,
              search(),
              WHOLE.or(0L),
              TEXT.or(""),
              group(),
              (search, option, parameters, group) -> search.with(parameters).place(option, group));
      case "REGEXP_REPLACE" ->
          function(
              SqlType.VARCHAR,
              TEXT.and(TEXT, Search::new),
              TEXT.or(""),
              place().and(WHOLE.or(0L), List::of),
              TEXT.or(""),
              (search, replacement, range, parameters) ->
                  search.from(range.get(0), range.get(1)).with(parameters).replace(replacement));
      default -> null;
    };
  }

  /** A literal pattern is compiled once. */
  private static Signature like(CallSite site, boolean ignoresCase) {
    Value pattern = site.literal(1);
    Value escape = site.count() < 3 ? Value.of("") : site.literal(2);
    if (pattern != null
        && pattern.cell() instanceof String written
        && escape != null
        && escape.cell() instanceof String character) {
      LikePattern compiled = new LikePattern(written, character, ignoresCase);
      return function(
          SqlType.BOOLEAN,
          TEXT,
          TEXT,
          TEXT.or(""),
          (text, samePattern, sameEscape) -> compiled.matches(text));
    }
    return function(
        SqlType.BOOLEAN,
        TEXT,
        TEXT,
        TEXT.or(""),
        (text, written, character) ->
            new LikePattern(written, character, ignoresCase).matches(text));
  }

  /** Subject, pattern, position and occurrence. */
  private static Parameter<Search> search() {
    return TEXT.and(TEXT, Search::new)
        .and(
            place().and(place(), List::of),
            (search, range) -> search.from(range.get(0), range.get(1)));
  }

  private static Parameter<Long> place() {
    return WHOLE
        .or(1L)
        .map(
            place -> {
              if (place < 1) {
                throw INVALID_ARGUMENT.error(
                    "Positions and occurrences are counted from 1, not from %d.", place);
              }
              return place;
            });
  }

  private static Parameter<Optional<Long>> group() {
    return WHOLE.map(Optional::of).or(Optional.empty());
  }

  /** A search that sees the subject only from a place on, and starts at one of its matches. */
  private record Search(
      String subject, String pattern, long start, long occurrence, String parameters) {
    Search(String subject, String pattern) {
      this(subject, pattern, 1, 1, "");
    }

    Search from(long newStart, long newOccurrence) {
      return new Search(subject, pattern, newStart, newOccurrence, parameters);
    }

    Search with(String newParameters) {
      return new Search(subject, pattern, start, occurrence, newParameters);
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
          : start
              + rest().codePointCount(0, option == 0 ? spans.get(0).start() : spans.get(0).end());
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
    private static void expand(
        String replacement, Regex regex, Matcher match, StringBuilder result) {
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
        Limits.checkText(result.length() / 2);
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
  }

  /** Offsets into a string; negative for a group that took no part in the match. */
  private record Span(int start, int end) {}
}
