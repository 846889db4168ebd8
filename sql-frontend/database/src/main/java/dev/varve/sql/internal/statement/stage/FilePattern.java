package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A PATTERN option: a regular expression that a whole path must match. */
public final class FilePattern {
  private static final int MAX_STEPS = 10_000_000;

  private final @Nullable Pattern pattern;

  private FilePattern(@Nullable Pattern pattern) {
    this.pattern = pattern;
  }

  /** The pattern among the options. Without one, every path matches. */
  public static FilePattern of(Options options) {
    Optional<Option> option = options.find("PATTERN");
    try {
      return new FilePattern(option.map(one -> Pattern.compile(one.text())).orElse(null));
    } catch (PatternSyntaxException e) {
      throw option
          .orElseThrow()
          .mustBe("a regular expression such as '.*[.]csv' (" + e.getDescription() + ")")
          .causedBy(e);
    }
  }

  public boolean matches(String path) {
    return pattern == null || pattern.matcher(new MeteredPath(path)).matches();
  }

  /** Stops a pattern that backtracks without end. */
  private static final class MeteredPath implements CharSequence {
    private final String path;
    private int steps;

    MeteredPath(String path) {
      this.path = path;
    }

    @Override
    public char charAt(int index) {
      if (++steps > MAX_STEPS) {
        throw LIMIT_EXCEEDED.error(
            "PATTERN takes too many steps on the path '%s'. Simplify it.", path);
      }
      return path.charAt(index);
    }

    @Override
    public int length() {
      return path.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return path.subSequence(start, end);
    }

    @Override
    public String toString() {
      return path;
    }
  }
}
