package dev.varve.cli.internal.database;

import com.google.common.base.Splitter;
import dev.varve.cli.internal.console.Console;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The statements of a run that failed, sorted by whose fault each is. */
final class FailureList {
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?i)(?:SET|CREATE\\s+(?:\\w+\\s+)*?"
              + "(?:TABLE|VIEW|STREAM|TASK|STAGE|PIPE|PROCEDURE|FUNCTION|SEQUENCE|FORMAT|SCHEMA|DATABASE|POLICY|INTEGRATION)"
              + "(?:\\s+IF\\s+NOT\\s+EXISTS)?"
              + "|ALTER\\s+TABLE\\s+\\S+\\s+ADD(?:\\s+COLUMN)?)\\s+(?:[\\w$\"]+\\.)*\"?([\\w$]+)");
  private static final Set<ErrorCode> MISSING =
      EnumSet.of(
          ErrorCode.UNKNOWN_OBJECT,
          ErrorCode.UNKNOWN_SCHEMA,
          ErrorCode.UNKNOWN_FUNCTION,
          ErrorCode.UNKNOWN_VARIABLE,
          ErrorCode.UNKNOWN_COLUMN);
  private static final int LONGEST_DETAIL = 110;

  private enum Cause {
    GAP("Gaps in Varve"),
    SCRIPT("Errors in the script"),
    EARLIER("Failed because an earlier statement did");

    private final String heading;

    Cause(String heading) {
      this.heading = heading;
    }
  }

  private final Map<Cause, List<String>> failures = new EnumMap<>(Cause.class);

  /** For each name that a failed statement would have defined, that statement's place. */
  private final Map<String, String> undefined = new HashMap<>();

  private int statements;

  void succeeded(String sql) {
    statements++;
    definedName(sql).ifPresent(undefined::remove);
  }

  void failed(String place, String sql, SqlError error) {
    statements++;
    Optional<String> earlier =
        MISSING.contains(error.code()) ? firstUndefined(error.detail()) : Optional.empty();
    boolean gap =
        error.code() == ErrorCode.NOT_SUPPORTED || error.code() == ErrorCode.INTERNAL_ERROR;
    String detail =
        DisplayText.cut(
            DisplayText.printable(error.detail().lines().findFirst().orElse("")), LONGEST_DETAIL);
    failures
        .computeIfAbsent(
            gap ? Cause.GAP : earlier.isPresent() ? Cause.EARLIER : Cause.SCRIPT,
            cause -> new ArrayList<>())
        .add(
            place
                + ": "
                + earlier
                    .map(name -> "needs " + name + " from " + undefined.get(name))
                    .orElse(error.code() + ": " + detail));
    definedName(sql).ifPresent(name -> undefined.put(name, place));
  }

  boolean isEmpty() {
    return failures.isEmpty();
  }

  void print(Console console) {
    int failed = failures.values().stream().mapToInt(List::size).sum();
    console.note("\nStatements run: " + statements + ". Failed: " + failed + ".");
    failures.forEach(
        (cause, lines) -> {
          console.note(cause.heading + ": " + lines.size());
          lines.forEach(line -> console.note("  " + line));
        });
  }

  /** A message gives a name in upper case, and any suggestion after its first sentence. */
  private Optional<String> firstUndefined(String message) {
    return Splitter.onPattern("[^\\w$]+|\\B\\$")
        .splitToStream(message.split("\\. ", 2)[0])
        .filter(undefined::containsKey)
        .findFirst();
  }

  private static Optional<String> definedName(String sql) {
    Matcher definition = DEFINITION.matcher(sql);
    return definition.lookingAt()
        ? Optional.of(definition.group(1).toUpperCase(Locale.ROOT))
        : Optional.empty();
  }
}
