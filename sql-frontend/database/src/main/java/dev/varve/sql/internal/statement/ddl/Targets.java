package dev.varve.sql.internal.statement.ddl;

import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.util.Optional;

/** Finds what an ALTER or a DROP names. With IF EXISTS it may be missing, and so may its schema. */
final class Targets {
  private Targets() {}

  static Optional<SchemaObject<?>> object(
      ObjectKind kind, boolean ifExists, ObjectName name, StatementContext context) {
    return ifExists
        ? context.names().find(kind, name)
        : Optional.of(context.names().require(kind, name));
  }

  static Optional<Container> container(
      ObjectKind kind, boolean ifExists, ObjectName name, StatementContext context) {
    QualifiedName full = context.names().complete(kind, name);
    if (kind == ObjectKind.SCHEMA) {
      Containers.checkNotReserved(full, name);
    }
    return ifExists
        ? context.catalog().container(full)
        : Optional.of(context.names().container(kind, name));
  }
}
