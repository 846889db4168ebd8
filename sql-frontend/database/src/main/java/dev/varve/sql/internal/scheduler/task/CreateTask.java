package dev.varve.sql.internal.scheduler.task;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.util.List;
import java.util.Optional;

/** CREATE TASK. As in Snowflake, the body is only parsed: what it names need not exist yet. */
final class CreateTask {
  private CreateTask() {}

  static Output run(Schedule.CreateTask create, StatementContext context) {
    CatalogEditor editor = context.editor();
    CatalogEditor.Creation head =
        CatalogEditor.Creation.of(
            ObjectKind.TASK, create.mode(), Persistence.PERMANENT, create.name(), create.options());
    SchemaName home = SchemaName.of(context.names().complete(ObjectKind.TASK, create.name()));
    TaskGraphs before = new TaskGraphs(context.catalog());
    Optional<SchemaObject<Task>> old =
        context.names().find(ObjectKind.TASK, create.name()).map(found -> before.get(found.id()));
    if (old.isPresent() && create.mode() == CreateMode.OR_ALTER) {
      long id = old.get().id();
      before.checkChangeable(id);
      Task defined = define(create, home, context);
      Task task =
          new Task(
                  defined.body(),
                  defined.files(),
                  defined.when(),
                  defined.options(),
                  old.get().definition().links(),
                  old.get().definition().state())
              .withLinks(defined.links());
      editor.edit(catalog -> catalog.update(id, one -> one.with(task).withComment(head.comment())));
      new TaskGraphs(context.catalog()).checkPlace(id);
      return Output.DONE;
    }
    if (create.mode() == CreateMode.OR_REPLACE) {
      old.filter(task -> !task.definition().links().isRoot())
          .ifPresent(task -> before.checkChangeable(task.id()));
    }
    Optional<SchemaObject<Task>> created = editor.create(head, () -> define(create, home, context));
    if (created.isPresent()) {
      List<Long> parents = created.get().definition().links().parents();
      if (old.isPresent() && parents.contains(old.get().id())) {
        throw INVALID_DEFINITION.error("Task %s would come after itself.", old.get().name());
      }
      new TaskGraphs(context.catalog()).checkPlace(created.get().id());
    }
    return editor.status(head, created);
  }

  private static Task define(
      Schedule.CreateTask create, SchemaName home, StatementContext context) {
    return new Task(
        create.body(),
        context.session().files(),
        TaskClauses.when(create.when(), home, context),
        TaskOptions.of(create.options()),
        new Task.Links(
            TaskClauses.ids(create.after(), home, context),
            TaskClauses.finalized(create.options(), home, context).orElse(null)),
        Task.State.NEW);
  }
}
