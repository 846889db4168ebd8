package dev.varve.sql.internal.statement.stage;

import dev.varve.sql.internal.catalog.Definition;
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
