package dev.varve.sql.internal.scheduler.task;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.ddl.Properties;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * ALTER TASK. While a root is started, all that can be done in its graph is to suspend the root.
 */
final class AlterTask {
  private final SchemaObject<Task> object;
  private final Task task;
  private final TaskGraphs graphs;
  private final StatementContext context;

  private AlterTask(long id, StatementContext context) {
    this.graphs = new TaskGraphs(context.catalog());
    this.object = graphs.get(id);
    this.task = object.definition();
    this.context = context;
  }

  static Output run(Schedule.AlterTask alter, StatementContext context) {
    Names names = context.names();
    if (!alter.ifExists() || names.find(ObjectKind.TASK, alter.name()).isPresent()) {
      apply(names.require(ObjectKind.TASK, alter.name()).id(), alter.change(), context);
    }
    return Output.DONE;
  }

  /** SYSTEM$TASK_DEPENDENTS_ENABLE: resumes a task and all that follow it, the task itself last. */
  static Output resumeGraph(Schedule.ResumeGraph resume, StatementContext context) {
    QualifiedName name = Names.parse(context.evaluate(resume.root()));
    long root = context.names().require(ObjectKind.TASK, name).id();
    TaskGraphs graphs = new TaskGraphs(context.catalog());
    List<SchemaObject<Task>> tasks = new ArrayList<>(graphs.graphOf(root));
    graphs.finalizerOf(root).ifPresent(tasks::add);
    for (SchemaObject<Task> task : Lists.reverse(tasks)) {
      if (!task.definition().state().isStarted()) {
        apply(task.id(), new Schedule.Resume(), context);
      }
    }
    return Output.DONE;
  }

  private static void apply(long id, Schedule.Change change, StatementContext context) {
    Task changed = new AlterTask(id, context).changed(change);
    context.editor().alter(id, Task.class, old -> changed);
    new TaskGraphs(context.catalog()).checkPlace(id);
  }

  private Task changed(Schedule.Change change) {
    boolean startsOrStops = change instanceof Schedule.Resume || change instanceof Schedule.Suspend;
    if (!startsOrStops || !task.links().isRoot()) {
      graphs.checkChangeable(object.id());
    }
    if (change instanceof Schedule.Resume) {
      return resume();
    } else if (change instanceof Schedule.Suspend) {
      return task.withState(
          task.state().suspend(context.now(), Task.Suspension.Reason.USER_SUSPENDED));
    } else if (change instanceof Schedule.SetOptions options) {
      return setOptions(options);
    } else if (change instanceof Schedule.AddAfter add) {
      return after(
          ImmutableSet.<Long>builder()
              .addAll(task.links().after())
              .addAll(ids(add.tasks()))
              .build());
    } else if (change instanceof Schedule.RemoveAfter remove) {
      return removeAfter(remove.tasks());
    } else if (change instanceof Schedule.SetBody set) {
      return task.withBody(set.body(), context.session().files());
    }
    Fragment condition = ((Schedule.SetWhen) change).condition();
    return task.withWhen(TaskClauses.when(condition, object.schema(), context));
  }

  private Task resume() {
    if (task.links().isRoot()) {
      if (task.options().schedule() == null && task.when() == null) {
        throw INVALID_STATE.error(
            "Task %s needs a SCHEDULE, AFTER, FINALIZE or WHEN to be resumed. EXECUTE TASK runs it"
                + " as it is.",
            object.name());
      }
      graphs.checkOneRoot(object);
    }
    return task.withState(task.state().resume(context.now()));
  }

  private Task setOptions(Schedule.SetOptions change) {
    TaskOptions options = task.options().change(change);
    Properties.apply(object, change.set(), change.unset(), context);
    Long kept =
        Name.texts(change.unset()).contains(TaskOptions.FINALIZE) ? null : task.links().finalizes();
    Long root = TaskClauses.finalized(change.set(), object.schema(), context).orElse(kept);
    return task.withOptions(options).withLinks(new Task.Links(task.links().after(), root));
  }

  private Task removeAfter(List<ObjectName> names) {
    Set<Long> after = new LinkedHashSet<>(task.links().after());
    for (long id : ids(names)) {
      if (!after.remove(id)) {
        throw INVALID_STATE.error("Task %s does not come after %s.", object.name(), graphs.get(id));
      }
    }
    return after(after);
  }

  private Task after(Set<Long> predecessors) {
    return task.withLinks(new Task.Links(List.copyOf(predecessors), task.links().finalizes()));
  }

  private List<Long> ids(List<ObjectName> names) {
    return TaskClauses.ids(names, object.schema(), context);
  }
}
