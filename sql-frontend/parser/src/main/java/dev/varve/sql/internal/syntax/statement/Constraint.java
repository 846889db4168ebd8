package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constraint, whether written on a column or on the table. */
public sealed interface Constraint {
  /** The name after CONSTRAINT. */
  @Nullable String name();

  Position position();

  /**
   * {@code PRIMARY KEY (columns [, period WITHOUT OVERLAPS]) [RELY]}.
   *
   * @param columns without the period
   */
  record PrimaryKey(
      @Nullable String name,
      List<Name> columns,
      @Nullable Name period,
      boolean rely,
      Position position)
      implements Constraint {}

  /** {@code UNIQUE (columns)}. */
  record Unique(@Nullable String name, List<Name> columns, boolean rely, Position position)
      implements Constraint {}

  /** {@code FOREIGN KEY (columns) REFERENCES table [(referenced)]}. */
  record ForeignKey(
      @Nullable String name,
      List<Name> columns,
      ObjectName table,
      List<Name> referenced,
      Position position)
      implements Constraint {}

  /** {@code CHECK (condition)}. */
  record Check(@Nullable String name, Fragment condition, Position position)
      implements Constraint {}
}
