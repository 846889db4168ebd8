package dev.varve.sql.internal.type.text;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.util.ULocale;
import dev.varve.sql.internal.error.SqlError;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a collation's specifiers mean. A locale's rules are ICU's; any other order is UTF-8's. */
final class CollationRules {
  /** The specifiers after the locale. At most one of each group may be given. */
  private static final ImmutableList<ImmutableSet<String>> GROUPS =
      ImmutableList.of(
          ImmutableSet.of("cs", "ci"),
          ImmutableSet.of("as", "ai"),
          ImmutableSet.of("ps", "pi"),
          ImmutableSet.of("fl", "fu"),
          ImmutableSet.of("upper", "lower"),
          ImmutableSet.of("trim", "ltrim", "rtrim"));

  /** How many of the groups, from the first, need a locale. */
  private static final int LOCALE_GROUPS = 4;

  private static final CharMatcher SPACE = CharMatcher.is(' ');

  private final List<String> specifiers;
  private final @Nullable Collator collator;
  private final Map<Integer, Integer> folded = new ConcurrentHashMap<>();

  CollationRules(String specification) {
    List<String> parts = Splitter.on('-').splitToList(specification);
    String locale = groupOf(parts.get(0)) < 0 ? parts.get(0) : null;
    specifiers = parts.subList(locale == null ? 0 : 1, parts.size());
    boolean isUtf8 = locale == null || locale.equals("utf8") || locale.equals("bin");
    Set<Integer> groups = new HashSet<>();
    for (String specifier : specifiers) {
      int group = groupOf(specifier);
      if (group < 0 || !groups.add(group)) {
        throw invalid(
            specification, "'%s' is unknown, or contradicts another part".formatted(specifier));
      } else if (isUtf8 && group < LOCALE_GROUPS) {
        throw invalid(specification, "'%1$s' needs a locale, as in 'en-%1$s'".formatted(specifier));
      }
    }
    collator = locale == null || isUtf8 ? null : collator(specification, new ULocale(locale));
  }

  /** Bytes that are equal, and in order, as the texts are. */
  byte[] key(String text) {
    String compared = has("trim") || has("ltrim") ? SPACE.trimLeadingFrom(text) : text;
    compared = has("trim") || has("rtrim") ? SPACE.trimTrailingFrom(compared) : compared;
    compared =
        has("upper")
            ? compared.toUpperCase(Locale.ROOT)
            : has("lower") ? compared.toLowerCase(Locale.ROOT) : compared;
    return collator == null
        ? compared.getBytes(UTF_8)
        : collator.getCollationKey(compared).toByteArray();
  }

  boolean skipsCharacters() {
    return has("pi") || has("trim") || has("ltrim") || has("rtrim");
  }

  /** The text with each character replaced by the plainest that equals it. */
  String fold(String text) {
    StringBuilder result = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            character -> result.appendCodePoint(folded.computeIfAbsent(character, this::plainest)));
    return result.toString();
  }

  private int plainest(int character) {
    String text = Character.toString(character);
    int base = Normalizer.normalize(text, Normalizer.Form.NFKD).codePointAt(0);
    int whole = Normalizer.normalize(text, Normalizer.Form.NFKC).codePointAt(0);
    byte[] key = key(text);
    return IntStream.of(lower(base), base, lower(whole), whole)
        .filter(other -> Character.charCount(other) == text.length())
        .filter(other -> Arrays.equals(key, key(Character.toString(other))))
        .findFirst()
        .orElse(character);
  }

  private static int lower(int character) {
    return Character.toLowerCase(Character.toUpperCase(character));
  }

  private Collator collator(String specification, ULocale locale) {
    if (!specification.matches("[a-z]{2,3}(_[a-z0-9]+)*(-.*)?")
        || !Arrays.asList(ULocale.getAvailableLocales())
            .contains(new ULocale(locale.getLanguage()))) {
      throw invalid(specification, "it does not start with a locale, such as 'en' or 'fr_CA'");
    }
    RuleBasedCollator rules = (RuleBasedCollator) Collator.getInstance(locale);
    rules.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
    rules.setStrength(
        has("ai") ? Collator.PRIMARY : has("ci") ? Collator.SECONDARY : Collator.TERTIARY);
    rules.setCaseLevel(has("ai") && !has("ci"));
    if (has("pi") || has("ps")) {
      rules.setAlternateHandlingShifted(has("pi"));
    }
    if (has("fu") || has("fl")) {
      rules.setUpperCaseFirst(has("fu"));
    }
    return rules.freeze();
  }

  private boolean has(String specifier) {
    return specifiers.contains(specifier);
  }

  private static int groupOf(String specifier) {
    return IntStream.range(0, GROUPS.size())
        .filter(group -> GROUPS.get(group).contains(specifier))
        .findFirst()
        .orElse(-1);
  }

  private static SqlError invalid(String specification, String reason) {
    return INVALID_ARGUMENT.error(
        "%s is not a collation: %s.", CodePoints.quoted(specification), reason);
  }
}
