package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Scalars.COUNT;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** LIKE and the regular expression functions. */
final class PatternFunctions {
  private PatternFunctions() {}

  static @Nullable Overloads define(String name) {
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
              COUNT,
              TEXT.and(TEXT, RegexSearch::new),
              place(),
              TEXT.or(""),
              (search, start, parameters) ->
                  search.from(start, 1).with(parameters).all(Optional.of(0L)).size());
      case "REGEXP_SUBSTR" ->
          function(
              SqlType.VARCHAR,
              search().and(TEXT.or(""), RegexSearch::with),
              group(),
              RegexSearch::substring);
      case "REGEXP_SUBSTR_ALL", "REGEXP_EXTRACT_ALL" ->
          function(
              SqlType.ARRAY,
              search().and(TEXT.or(""), RegexSearch::with),
              group(),
              (search, group) -> ArrayFunctions.of(search.all(group)));
      case "REGEXP_INSTR" ->
          function(
              COUNT,
              search(),
              WHOLE.or(0L),
              TEXT.or(""),
              group(),
              (search, option, parameters, group) -> search.with(parameters).place(option, group));
      case "REGEXP_REPLACE" ->
          function(
              SqlType.VARCHAR,
              TEXT.and(TEXT, RegexSearch::new),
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
    UnaryOperator<String> fold = CollatedCalls.folding(site);
    Parameter<String> folded = TEXT.map(fold);
    Value pattern = site.literal(1);
    Value escape = site.count() < 3 ? Value.of("") : site.literal(2);
    if (pattern != null
        && pattern.cell() instanceof String written
        && escape != null
        && escape.cell() instanceof String character) {
      LikePattern compiled =
          new LikePattern(fold.apply(written), fold.apply(character), ignoresCase);
      return function(
          SqlType.BOOLEAN,
          folded,
          TEXT,
          TEXT.or(""),
          (text, samePattern, sameEscape) -> compiled.matches(text));
    }
    return function(
        SqlType.BOOLEAN,
        folded,
        folded,
        folded.or(""),
        (text, written, character) ->
            new LikePattern(written, character, ignoresCase).matches(text));
  }

  /** Subject, pattern, position and occurrence. */
  private static Parameter<RegexSearch> search() {
    return TEXT.and(TEXT, RegexSearch::new)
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
}
