package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.Options;

/**
 * What a table declares besides its columns and constraints.
 *
 * @param lastTieWins whether it was created with {@code ties = 'last'}, which a plain table keeps
 *     for the day that it becomes a type 1 history
 * @param loading those of its options that only COPY reads
 */
public record TableOptions(boolean lastTieWins, Options loading) {
  public static final TableOptions DEFAULT = new TableOptions(false, Options.NONE);

  public TableOptions withLoading(Options value) {
    return new TableOptions(lastTieWins, value);
  }
}
