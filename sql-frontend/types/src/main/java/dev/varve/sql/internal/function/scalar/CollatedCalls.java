package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.function.scalar.Parameters.ANY;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.text.Collation;
import dev.varve.sql.internal.type.text.Splitting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a collation does to a call. Functions that pass text on pass its collation on, functions
 * that search fold their text by it, and some refuse it. All others see only the text.
 */
final class CollatedCalls {
  private static final ImmutableSet<String> PASSING =
      ImmutableSet.of(
          "||",
          "CONCAT",
          "CONCAT_WS",
          "INITCAP",
          "INSERT",
          "LOWER",
          "LPAD",
          "LTRIM",
          "REPEAT",
          "REPLACE",
          "REVERSE",
          "RPAD",
          "RTRIM",
          "SPLIT_PART",
          "TO_CHAR",
          "TO_VARCHAR",
          "TRIM",
          "UPPER");

  private static final ImmutableSet<String> REFUSING =
      ImmutableSet.of("RLIKE", "STRTOK", "STRTOK_TO_ARRAY", "TRANSLATE");

  private CollatedCalls() {}

  /** COLLATE, whose specification is a literal. */
  static Signature collate(CallSite site) {
    site.requireCount(2, 2);
    Value literal = site.literal(1);
    if (literal == null || !(literal.value() instanceof String specification)) {
      throw INVALID_ARGUMENT.error("COLLATE needs a specification in quotes, such as 'en-ci'.");
    }
    Collation collation = Collation.of(specification);
    SqlType text = site.type(0).kind() == Kind.VARCHAR ? site.type(0) : SqlType.VARCHAR;
    return function(
        text.collated(collation == null ? null : collation.withExplicit(true)),
        TEXT,
        TEXT,
        (value, same) -> value);
  }

  static Signature collation(CallSite site) {
    Collation collation = site.collation();
    return function(
        SqlType.VARCHAR,
        ANY.nullable(),
        any -> collation == null ? null : collation.specification());
  }

  /** The signature as the arguments' collation makes it. */
  static Signature adapt(CallSite site, Signature signature) {
    String name = site.name();
    if (site.types().stream().allMatch(type -> type.collation() == null)) {
      return signature;
    } else if (REFUSING.contains(name) || name.startsWith("REGEXP_")) {
      throw TYPE_MISMATCH.error(
          "%s does not take text with a collation. Remove it with COLLATE ''.", name);
    } else if (name.endsWith("TRIM") && site.count() > 1 && !isBlank(site.literal(1))) {
      throw TYPE_MISMATCH.error(
          "%s of text with a collation can only remove white space. Remove the collation with COLLATE ''.",
          name);
    }
    return PASSING.contains(name)
        ? new Signature(
            signature.result().collated(site.collation()), signature.value(), signature.shortcut())
        : signature;
  }

  /** Puts text into the form in which this call searches it. */
  static UnaryOperator<String> folding(CallSite site) {
    Collation collation = site.collation();
    return collation == null ? UnaryOperator.identity() : collation.folding(site.name());
  }

  /** Splits text at whatever this call takes for the separator. */
  static BiFunction<String, String, List<String>> splitting(CallSite site) {
    if (site.collation() == null) {
      return Splitting::parts;
    }
    UnaryOperator<String> fold = folding(site);
    return (text, separator) -> {
      List<String> parts = new ArrayList<>();
      int start = 0;
      for (String folded : Splitting.parts(fold.apply(text), fold.apply(separator))) {
        parts.add(text.substring(start, start + folded.length()));
        start += folded.length() + separator.length();
      }
      return parts;
    };
  }

  private static boolean isBlank(@Nullable Value literal) {
    return literal != null && literal.value() instanceof String text && text.isBlank();
  }
}
