package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.toSet;

import dev.varve.testkit.internal.script.SqlScript;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An administrator makes a storage integration once, so a pipeline's script seldom does. */
final class StandInIntegrations {
  private static final String NAME = "(\"[^\"]+\"|[a-z_][\\w$]*)";
  private static final Pattern USED =
      Pattern.compile("(?i)\\bstorage_integration\\s*=\\s*'?" + NAME);
  private static final Pattern CREATED =
      Pattern.compile(
          "(?i)^create\\s[a-z\\s]*?\\bstorage\\s+integration\\s+(?:if\\s+not\\s+exists\\s+)?"
              + NAME);
  private static final String CREATION =
      "CREATE STORAGE INTEGRATION \"%s\" TYPE = EXTERNAL_STAGE STORAGE_ALLOWED_LOCATIONS = ('*')";

  private StandInIntegrations() {}

  /** Statements that create the integrations which a script names and does not create. */
  static SqlScript forScript(SqlScript script) {
    Set<String> created = names(CREATED, script).collect(toSet());
    return SqlScript.generated(
        names(USED, script)
            .distinct()
            .filter(name -> !created.contains(name))
            .map(CREATION::formatted)
            .toList());
  }

  private static Stream<String> names(Pattern pattern, SqlScript script) {
    return script.statements().stream()
        .flatMap(sql -> pattern.matcher(sql).results())
        .map(match -> match.group(1))
        .map(
            name -> name.startsWith("\"") ? name.replace("\"", "") : name.toUpperCase(Locale.ROOT));
  }
}
