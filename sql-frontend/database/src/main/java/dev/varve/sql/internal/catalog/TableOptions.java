package dev.varve.sql.internal.catalog;

/**
 * What a table declares besides its columns and constraints.
 *
 * @param lastTieWins whether it was created with {@code ties = 'last'}, which a plain table keeps
 *     for the day that it becomes a type 1 history
 */
public record TableOptions(boolean lastTieWins) {
  public static final TableOptions DEFAULT = new TableOptions(false);
}
