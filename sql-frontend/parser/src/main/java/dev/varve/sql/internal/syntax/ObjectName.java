package dev.varve.sql.internal.syntax;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.name.QualifiedName;

/** How a statement names an object: in its text, or through a value known only when it runs. */
public sealed interface ObjectName {
  Position position();

  /** {@code a.b.c}, or {@code IDENTIFIER('a.b.c')}. */
  record Written(QualifiedName name, Position position) implements ObjectName {}

  /** {@code IDENTIFIER($variable)}. The variable's name is upper case and has no dollar sign. */
  record InVariable(String variable, Position position) implements ObjectName {}

  /** {@code IDENTIFIER(?)}. Parameters count from 0. */
  record InParameter(int index, Position position) implements ObjectName {}
}
