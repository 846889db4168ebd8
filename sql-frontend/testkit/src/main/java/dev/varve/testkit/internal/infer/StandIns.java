package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.toSet;

import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.script.SqlScript;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Makes what a script needs and does not create. An administrator makes databases, schemas and
 * storage integrations once, so a pipeline's script seldom does.
 */
final class StandIns {
  private static final String INTEGRATION =
      "CREATE STORAGE INTEGRATION %s TYPE = EXTERNAL_STAGE STORAGE_ALLOWED_LOCATIONS = ('*')";
  private static final Pattern MISSING =
      Pattern.compile("UNKNOWN_SCHEMA: (Database|Schema) (.+?) does not exist");

  private final List<Outline> statements;
  private final Set<String> made = new HashSet<>();

  StandIns(SqlScript script) {
    statements =
        script.statements().stream()
            .filter(sql -> SqlText.of(sql).isStatement())
            .flatMap(sql -> Outline.of(sql).flattened().stream())
            .toList();
  }

  SqlScript integrations() {
    Set<String> created =
        statements.stream().flatMap(one -> one.createdIntegration().stream()).collect(toSet());
    return SqlScript.generated(
        statements.stream()
            .flatMap(one -> one.usedIntegration().stream())
            .distinct()
            .filter(name -> !created.contains(name))
            .map(name -> INTEGRATION.formatted(QualifiedName.quoteIfNeeded(name)))
            .toList());
  }

  /** Creates the database or schema that a USE or a CREATE missed, and goes back to a schema. */
  Optional<SqlScript> container(SqlScript.Part part, SQLException failure, QualifiedName home) {
    return MISSING
        .matcher(String.valueOf(failure.getMessage()))
        .results()
        .findFirst()
        .filter(missing -> FirstWords.usesOrCreates(part.text()) && !isCreated(missing))
        .filter(missing -> made.add(missing.group(2)))
        .map(
            missing ->
                SqlScript.generated(
                    List.of(
                        "CREATE " + missing.group(1) + " " + missing.group(2),
                        "USE SCHEMA " + home)));
  }

  private boolean isCreated(MatchResult missing) {
    QualifiedName name = SqlText.parseName(missing.group(2));
    return statements.stream().anyMatch(one -> one.mayCreateContainer(name));
  }
}
