package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.varve.sql.internal.catalog.OverloadResolution;
import dev.varve.sql.internal.catalog.RoutineOverloads;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StoredRoutine;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.read.StoredFunctions;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** CREATE, ALTER and DROP of procedures and functions. */
final class RoutineDefinitions {
  private static final String COMMENT = "COMMENT";

  /** Apart from the comment, they have no effect. */
  private static final ImmutableList<String> OPTIONS =
      ImmutableList.of(COMMENT, "LOG_LEVEL", "METRIC_LEVEL", "TRACE_LEVEL", "AUTO_EVENT_LOGGING");

  private RoutineDefinitions() {}

  static Output create(Scripting.CreateRoutine create, StatementContext context) {
    StoredRoutine routine = StoredRoutine.of(create.kind(), create.declaration(), context.now());
    Creation head =
        new Creation(
            create.kind(), create.mode(), create.persistence(), create.name(), routine.comment());
    if (create.kind() == ObjectKind.FUNCTION) {
      checkFunction(create.name(), routine, context);
    }
    boolean added = Names.at(create.name(), () -> add(head, checked(routine), context));
    return context.editor().status(head, Optional.of(routine).filter(any -> added));
  }

  private static void checkFunction(
      ObjectName name, StoredRoutine function, StatementContext context) {
    if (function.isInJavaScript() && function.returnsTable()) {
      throw NOT_SUPPORTED
          .error(
              "A table function in JavaScript is not supported. Return an ARRAY, and FLATTEN it.")
          .at(name.position());
    }
    QualifiedName full = context.names().complete(ObjectKind.FUNCTION, name);
    Planner.binder(context.rehearsal().in(SchemaName.of(full)).namespace())
        .check(StoredFunctions.describe(full, function), name.position());
  }

  private static StoredRoutine checked(StoredRoutine routine) {
    if (routine.isInJavaScript()) {
      if (routine.returnsTable() && routine.kind() == ObjectKind.PROCEDURE) {
        throw INVALID_DEFINITION.error(
            "A procedure in JavaScript cannot return a table. Return a VARIANT, or use SQL.");
      }
      for (Field field : Iterables.concat(routine.parameters(), routine.results())) {
        if (field.type().kind() == SqlType.Kind.NUMBER) {
          throw INVALID_DEFINITION.error(
              "JavaScript takes and returns no %s. Declare it as FLOAT.", field.type());
        }
      }
    }
    return routine;
  }

  /** False if IF NOT EXISTS found the signature taken. */
  private static boolean add(Creation head, StoredRoutine routine, StatementContext context) {
    String name = context.names().written(head.name()).last();
    if (head.kind() == ObjectKind.FUNCTION && Functions.existsInSnowflake(name)) {
      throw INVALID_DEFINITION.error("%s is a built-in function. Choose another name.", name);
    }
    CatalogEditor editor = context.editor();
    Optional<SchemaObject<?>> existing = editor.existing(head);
    if (existing.isEmpty()) {
      editor.create(head, () -> new RoutineOverloads(head.kind(), List.of(routine)));
      return true;
    }
    for (SchemaObject<StoredRoutine> other : RoutineOverloads.of(existing.get())) {
      String signature = OverloadResolution.describe(other.definition().signature());
      if (!other.definition().signature().equals(routine.signature())) {
        if (other.definition().isConfusedWith(routine)) {
          throw INVALID_DEFINITION.error(
              "A call could mean either this or the %s%s. Drop that first.", other, signature);
        }
      } else if (head.mode() == CreateMode.CREATE) {
        throw ALREADY_EXISTS.error("The %s%s already exists.", other, signature);
      } else if (head.mode() == CreateMode.IF_NOT_EXISTS) {
        return false;
      }
    }
    editor.alter(existing.get().id(), RoutineOverloads.class, all -> all.with(routine));
    return true;
  }

  static Output drop(Scripting.DropRoutine drop, StatementContext context) {
    find(drop.routine(), context).ifPresent(routine -> remove(routine, context));
    return Output.DONE;
  }

  private static void remove(SchemaObject<StoredRoutine> routine, StatementContext context) {
    SchemaObject<?> holder = context.catalog().requireObject(routine.id());
    if (RoutineOverloads.of(holder).size() == 1) {
      context.editor().drop(holder);
    } else {
      context
          .editor()
          .alter(holder.id(), RoutineOverloads.class, all -> all.without(routine.definition()));
    }
  }

  static Output rename(Scripting.RenameRoutine rename, StatementContext context) {
    Optional<SchemaObject<StoredRoutine>> found = find(rename.routine(), context);
    if (found.isPresent()) {
      SchemaObject<StoredRoutine> old = found.get();
      Creation head =
          new Creation(
              old.kind(), CreateMode.CREATE, old.persistence(), rename.newName(), old.comment());
      Names.at(rename.newName(), () -> add(head, old.definition(), context));
      remove(old, context);
    }
    return Output.DONE;
  }

  static Output setRights(Scripting.SetRights set, StatementContext context) {
    return change(set.routine(), routine -> routine.withRights(set.asCaller()), context);
  }

  static Output alter(Scripting.AlterRoutine alter, StatementContext context) {
    alter.set().allowOnly(OPTIONS, "ALTER " + alter.routine().kind().sql());
    Optional<String> comment = alter.set().find(COMMENT).map(Option::text);
    boolean changes = comment.isPresent() || Name.texts(alter.unset()).contains(COMMENT);
    return change(
        alter.routine(), old -> changes ? old.withComment(comment.orElse(null)) : old, context);
  }

  private static Output change(
      Scripting.Overload overload, UnaryOperator<StoredRoutine> change, StatementContext context) {
    Optional<SchemaObject<StoredRoutine>> found = find(overload, context);
    if (found.isPresent()) {
      StoredRoutine changed = change.apply(found.get().definition());
      context.editor().alter(found.get().id(), RoutineOverloads.class, all -> all.with(changed));
    }
    return Output.DONE;
  }

  /** Empty only under IF EXISTS. */
  static Optional<SchemaObject<StoredRoutine>> find(
      Scripting.Overload overload, StatementContext context) {
    Names names = context.names();
    if (overload.ifExists() && names.find(overload.kind(), overload.name()).isEmpty()) {
      return Optional.empty();
    }
    QualifiedName name = names.require(overload.kind(), overload.name()).name();
    List<SqlType.Kind> signature =
        overload.types().stream()
            .map(type -> SqlType.named(type.name(), type.arguments()).kind())
            .toList();
    List<SchemaObject<StoredRoutine>> all = names.routines(overload.kind(), name);
    Optional<SchemaObject<StoredRoutine>> found =
        all.stream().filter(one -> one.definition().signature().equals(signature)).findFirst();
    if (found.isEmpty() && !overload.ifExists()) {
      throw UNKNOWN_OBJECT
          .error(
              "The arguments of %s are %s.",
              all.get(0),
              all.stream()
                  .map(one -> OverloadResolution.describe(one.definition().signature()))
                  .collect(Collectors.joining(" or ")))
          .at(overload.name().position());
    }
    return found;
  }
}
