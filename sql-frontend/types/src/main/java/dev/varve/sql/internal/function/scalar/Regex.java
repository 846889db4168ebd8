package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterables;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.varve.sql.internal.function.FunctionLimits;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.text.CompiledTexts;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A POSIX extended regular expression with its parameters. Of the matches that start at one place,
 * the longest wins. RE2 finds it without backtracking, in time that is at most the length of the
 * text times the size of the pattern.
 */
final class Regex {
  private static final CompiledTexts<Regex> COMPILED = new CompiledTexts<>(Regex::new);

  private final String written;
  private final Pattern pattern;
  private final boolean extracts;

  /** The key is the parameters, a slash and the pattern. */
  private Regex(String key) {
    String parameters = key.substring(0, key.indexOf('/'));
    written = key.substring(parameters.length() + 1);
    extracts = parameters.contains("e");
    RegexCheck.check(written);
    int flags =
        Pattern.LONGEST_MATCH
            | (parameters.lastIndexOf('i') > parameters.lastIndexOf('c')
                ? Pattern.CASE_INSENSITIVE
                : 0)
            | (parameters.contains("m") ? Pattern.MULTILINE : 0)
            | (parameters.contains("s") ? Pattern.DOTALL : 0);
    try {
      pattern = Pattern.compile(written, flags);
    } catch (PatternSyntaxException e) {
      throw INVALID_ARGUMENT
          .error(
              "%s is not a valid regular expression: %s.",
              CodePoints.quoted(written), e.getDescription())
          .causedBy(e);
    }
  }

  static Regex of(String pattern, String parameters) {
    if (!TextEditing.trimStart(parameters, "cimes").isEmpty()) {
      throw INVALID_ARGUMENT.error(
          "The parameters of a regular expression are c, i, m, e and s, not %s.",
          CodePoints.quoted(parameters));
    }
    return COMPILED.get(parameters + "/" + pattern);
  }

  boolean matchesAll(String text) {
    return pattern.matcher(new MeteredText(text)).matches();
  }

  /**
   * The group to report: the one that is asked for, or else the first if the e parameter is set.
   */
  int group(Optional<Long> asked) {
    long group = asked.orElse(extracts && pattern.groupCount() > 0 ? 1L : 0L);
    if (group < 0 || group > pattern.groupCount()) {
      throw INVALID_ARGUMENT.error(
          "The regular expression %s has no group %d.", CodePoints.quoted(written), group);
    }
    return (int) group;
  }

  /** The matches after the first so many, each valid until the next. An empty pattern has none. */
  Iterable<Matcher> matches(String text, long skipped) {
    return written.isEmpty()
        ? List.of()
        : Iterables.skip(() -> new Matches(text), (int) Math.min(skipped, Integer.MAX_VALUE));
  }

  /** An empty match that touches the previous match does not count. */
  private final class Matches extends AbstractIterator<Matcher> {
    private final String text;
    private final Matcher matcher;
    private int previousEnd = -1;

    Matches(String text) {
      this.text = text;
      this.matcher = pattern.matcher(new MeteredText(text));
    }

    @Override
    protected @Nullable Matcher computeNext() {
      boolean found = matcher.find(Math.max(0, previousEnd));
      if (found && matcher.end() == previousEnd) {
        found =
            previousEnd < text.length() && matcher.find(text.offsetByCodePoints(previousEnd, 1));
      }
      if (!found) {
        return endOfData();
      }
      previousEnd = matcher.end();
      return matcher;
    }
  }

  /** Counts reads, because finding every match can go over the text many times. */
  private final class MeteredText implements CharSequence {
    private final String text;
    private final int stepsPerRead = pattern.programSize();
    private long steps;

    MeteredText(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      steps += stepsPerRead;
      FunctionLimits.checkSteps(steps, written);
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
