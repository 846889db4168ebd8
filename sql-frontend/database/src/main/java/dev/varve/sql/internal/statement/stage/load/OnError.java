package dev.varve.sql.internal.statement.stage.load;

import dev.varve.sql.internal.syntax.Option;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The ON_ERROR option: how many rejected rows a file may have.
 *
 * @param limit for SKIP_FILE, the number of rows that fails a file; for a share, the percentage
 */
record OnError(Action action, int limit) {
  private static final Pattern SKIP = Pattern.compile("SKIP_FILE(?:_([0-9]{1,9})(%)?)?");

  enum Action {
    ABORT_STATEMENT,
    CONTINUE,
    SKIP_FILE,
    SKIP_FILE_OVER_SHARE
  }

  static OnError of(Option option) {
    String text = option.text().toUpperCase(Locale.ROOT);
    Matcher skip = SKIP.matcher(text);
    if (skip.matches()) {
      int limit = skip.group(1) == null ? 1 : Integer.parseInt(skip.group(1));
      return new OnError(
          skip.group(2) == null ? Action.SKIP_FILE : Action.SKIP_FILE_OVER_SHARE, limit);
    } else if (text.equals("CONTINUE") || text.equals("ABORT_STATEMENT")) {
      return new OnError(Action.valueOf(text), 1);
    }
    throw option.mustBe(
        "ABORT_STATEMENT, CONTINUE, SKIP_FILE, SKIP_FILE_<n> or 'SKIP_FILE_<n>%', not "
            + option.text());
  }

  boolean aborts() {
    return action == Action.ABORT_STATEMENT;
  }

  /** The number of rejected rows at which a file of so many fails. */
  long errorLimit(long rows) {
    return Math.max(
        1,
        switch (action) {
          case CONTINUE -> rows;
          case SKIP_FILE_OVER_SHARE -> rows * limit / 100 + 1;
          case ABORT_STATEMENT, SKIP_FILE -> limit;
        });
  }
}
