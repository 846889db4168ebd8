package dev.varve.sql.internal.binder.from;

import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.logical.Algebra;
import org.apache.calcite.rel.RelNode;

/** A FROM clause or a part of one: its plan, and the names of its columns. */
public record From(RelNode rows, FromColumns columns) {
  public int width() {
    return Algebra.width(rows);
  }
}
