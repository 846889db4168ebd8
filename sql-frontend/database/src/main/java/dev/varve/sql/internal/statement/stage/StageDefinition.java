package dev.varve.sql.internal.statement.stage;

import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import org.jspecify.annotations.Nullable;

/**
 * A named stage. Its files are in the catalog's loading state.
 *
 * @param url null for an internal stage
 * @param options all that were given, apart from credentials
 */
record StageDefinition(@Nullable String url, FormatChoice format, Options options)
    implements Definition {

  /** A table's own stage, by its STAGE_FILE_FORMAT and STAGE_COPY_OPTIONS. */
  static StageDefinition ofTable(SchemaObject<?> table, StatementContext context) {
    Options own = ((TableDefinition) table.definition()).options().loading();
    // The options' places are in the statement that gave them.
    return StageOptions.withoutPlace(
        () ->
            new StageDefinition(
                null,
                own.find("STAGE_FILE_FORMAT")
                    .map(one -> FormatChoice.of(one, table.schema(), context))
                    .orElse(FormatChoice.DEFAULT),
                new Options(
                    own
                        .find("STAGE_COPY_OPTIONS")
                        .map(one -> new Option("COPY_OPTIONS", one.value(), one.position()))
                        .stream()
                        .toList())));
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.STAGE;
  }

  Options nested(String option) {
    return options.find(option).map(Option::nested).orElse(Options.NONE);
  }

  boolean hasDirectory() {
    return StageOptions.isSet(nested("DIRECTORY"), "ENABLE");
  }
}
