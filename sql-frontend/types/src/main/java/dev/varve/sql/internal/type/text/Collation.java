package dev.varve.sql.internal.type.text;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.base.Ascii;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rules for comparing text, from a specification such as {@code en-ci}.
 *
 * @param specification as written, in lower case
 * @param explicit whether it comes from COLLATE in an expression, which outranks a column's
 */
public record Collation(String specification, boolean explicit) {
  private static final LoadingCache<String, CollationRules> RULES =
      CacheBuilder.newBuilder().maximumSize(64).build(CacheLoader.from(CollationRules::new));

  /** The collation of a column, or null for the empty specification. Fails if it is not valid. */
  public static @Nullable Collation of(String specification) {
    if (specification.isEmpty()) {
      return null;
    }
    String lower = Ascii.toLowerCase(specification);
    RULES.asMap().computeIfAbsent(lower, CollationRules::new);
    return new Collation(lower, false);
  }

  /** The one that decides where two meet. Fails if they differ and neither outranks the other. */
  public static @Nullable Collation common(@Nullable Collation left, @Nullable Collation right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    } else if (left.explicit == right.explicit && !left.equals(right)) {
      throw TYPE_MISMATCH.error(
          "Incompatible collations: %s and %s. Choose one with COLLATE.", left, right);
    }
    return left.explicit ? left : right;
  }

  /** Whether both compare text alike, whatever their ranks. Null is the lack of a collation. */
  public static boolean alike(@Nullable Collation left, @Nullable Collation right) {
    return (left == null || right == null)
        ? Objects.equals(left, right)
        : left.specification.equals(right.specification);
  }

  public Collation withExplicit(boolean value) {
    return new Collation(specification, value);
  }

  /** The cell of a text under this collation. */
  public CollatedText cell(String text) {
    return new CollatedText(text, RULES.getUnchecked(specification).key(text));
  }

  /**
   * A function that gives characters that compare as equal one spelling, and keeps every character
   * in its place. Texts are searched in that form.
   */
  public UnaryOperator<String> folding(String function) {
    CollationRules rules = RULES.getUnchecked(specification);
    if (rules.skipsCharacters()) {
      throw NOT_SUPPORTED.error(
          "%s is not supported with the collation %s, which skips characters. Choose another with COLLATE.",
          function, this);
    }
    return rules::fold;
  }

  @Override
  public String toString() {
    return "'" + specification + "'";
  }
}
