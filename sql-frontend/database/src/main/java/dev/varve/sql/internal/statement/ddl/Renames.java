package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.client.SessionContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** RENAME TO and SWAP WITH, of any kind of object. Ids stay, and with them streams and history. */
final class Renames {
  private Renames() {}

  static Output rename(Ddl.Rename rename, StatementContext context) {
    ObjectKind kind = rename.kind();
    QualifiedName to = context.names().complete(kind, rename.newName());
    if (Kinds.isContainer(kind)) {
      Optional<Container> container =
          Targets.container(kind, rename.ifExists(), rename.name(), context);
      if (container.isPresent()) {
        Containers.checkNotReserved(to, rename.newName());
        QualifiedName from = container.get().name();
        edit(rename.newName(), context, catalog -> catalog.renameContainers(Map.of(from, to)));
        follow(container.get(), to, context);
      }
    } else {
      Optional<SchemaObject<?>> object = renamed(rename, context);
      if (object.isPresent()) {
        Names.at(rename.newName(), () -> context.editor().writableSchema(to));
        long id = object.get().id();
        edit(rename.newName(), context, catalog -> catalog.renameObjects(Map.of(id, to)));
      }
    }
    return Output.DONE;
  }

  /** As in Snowflake, ALTER TABLE also renames a view. */
  private static Optional<SchemaObject<?>> renamed(Ddl.Rename rename, StatementContext context) {
    QualifiedName name = context.names().complete(rename.kind(), rename.name());
    return context
        .names()
        .lookUp(rename.kind(), name)
        .filter(found -> rename.kind() == ObjectKind.TABLE && found.kind() == ObjectKind.VIEW)
        .or(() -> Targets.object(rename.kind(), rename.ifExists(), rename.name(), context));
  }

  /** Keeps the session in its current database or schema, if that is the one renamed. */
  private static void follow(Container container, QualifiedName to, StatementContext context) {
    SessionContext session = context.session();
    String schema = session.schema();
    QualifiedName current =
        schema == null
            ? QualifiedName.of(session.database())
            : QualifiedName.of(session.database(), schema);
    if (container.covers(current)) {
      QualifiedName moved = container.move(current, to);
      String newSchema = schema == null ? null : moved.last();
      context.editor().onCommit(() -> context.control().moveTo(moved.parts().get(0), newSchema));
    }
  }

  static Output swap(Ddl.Swap swap, StatementContext context) {
    ObjectKind kind = swap.kind();
    if (Kinds.isContainer(kind)) {
      Optional<Container> first = Targets.container(kind, swap.ifExists(), swap.name(), context);
      if (first.isPresent()) {
        QualifiedName a = first.get().name();
        QualifiedName b = context.names().container(kind, swap.other()).name();
        checkDistinct(a, b, swap);
        edit(swap.other(), context, catalog -> catalog.renameContainers(Map.of(a, b, b, a)));
      }
    } else {
      Targets.object(kind, swap.ifExists(), swap.name(), context)
          .ifPresent(
              first -> swap(first, context.names().require(kind, swap.other()), swap, context));
    }
    return Output.DONE;
  }

  private static void swap(
      SchemaObject<?> a, SchemaObject<?> b, Ddl.Swap swap, StatementContext context) {
    checkDistinct(a.name(), b.name(), swap);
    if (a.session() != b.session()) {
      throw INVALID_DEFINITION.error(
          "%s and %s cannot be swapped: only one is temporary.", a.name(), b.name());
    }
    edit(
        swap.other(),
        context,
        catalog ->
            catalog.renameObjects(
                Map.of(
                    a.id(), catalog.requireObject(b.id()).name(),
                    b.id(), catalog.requireObject(a.id()).name())));
  }

  private static void checkDistinct(QualifiedName a, QualifiedName b, Ddl.Swap swap) {
    if (a.equals(b)) {
      throw INVALID_DEFINITION
          .error("%s cannot be swapped with itself.", a)
          .at(swap.other().position());
    }
  }

  private static void edit(
      ObjectName place, StatementContext context, UnaryOperator<Catalog> edit) {
    context.editor().edit(catalog -> Names.at(place, () -> edit.apply(catalog)));
  }
}
