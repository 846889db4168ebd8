package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.toSet;

import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.script.SqlScript;
import java.util.List;
import java.util.Set;

/** An administrator makes a storage integration once, so a pipeline's script seldom does. */
final class StandInIntegrations {
  private static final String CREATION =
      "CREATE STORAGE INTEGRATION %s TYPE = EXTERNAL_STAGE STORAGE_ALLOWED_LOCATIONS = ('*')";

  private StandInIntegrations() {}

  /** Statements that create the integrations which a script names and does not create. */
  static SqlScript forScript(SqlScript script) {
    List<Outline> statements =
        script.statements().stream()
            .filter(sql -> SqlText.of(sql).isStatement())
            .flatMap(sql -> Outline.of(sql).flattened().stream())
            .toList();
    Set<String> created =
        statements.stream().flatMap(one -> one.createdIntegration().stream()).collect(toSet());
    return SqlScript.generated(
        statements.stream()
            .flatMap(one -> one.usedIntegration().stream())
            .distinct()
            .filter(name -> !created.contains(name))
            .map(name -> CREATION.formatted(QualifiedName.quoteIfNeeded(name)))
            .toList());
  }
}
