package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.TypeName;
import org.jspecify.annotations.Nullable;

/**
 * A column in CREATE or ADD COLUMN. Keys and checks written on it are among the {@link
 * TableElements#constraints}.
 *
 * @param type absent where a query supplies it
 * @param identity AUTOINCREMENT or IDENTITY
 * @param expression what a virtual column is worked out from
 */
public record ColumnDefinition(
    Name name,
    @Nullable TypeName type,
    boolean notNull,
    @Nullable Fragment defaultValue,
    @Nullable Identity identity,
    @Nullable String comment,
    @Nullable Fragment expression,
    TableChange.@Nullable SetPolicy mask) {
  /**
   * The numbers that a column gives itself.
   *
   * @param ordered null unless ORDER or NOORDER is written
   */
  public record Identity(long start, long increment, @Nullable Boolean ordered) {}
}
