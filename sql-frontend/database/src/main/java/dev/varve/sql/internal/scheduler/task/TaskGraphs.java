package dev.varve.sql.internal.scheduler.task;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The tasks of a catalog and the links between them, without links to tasks that are gone. */
final class TaskGraphs {
  private final Map<Long, SchemaObject<Task>> tasks = new LinkedHashMap<>();

  TaskGraphs(Catalog catalog) {
    Predicate<Long> exists = id -> catalog.object(id).isPresent();
    for (SchemaObject<?> object : catalog.objects(ObjectKind.TASK)) {
      SchemaObject<Task> task = object.as(Task.class).orElseThrow();
      Task.Links links = task.definition().links();
      Long root = links.finalizes();
      Task.Links live =
          new Task.Links(
              links.after().stream().filter(exists).toList(),
              root != null && exists.test(root) ? root : null);
      tasks.put(task.id(), task.with(task.definition().withLinks(live)));
    }
  }

  Optional<SchemaObject<Task>> find(long id) {
    return Optional.ofNullable(tasks.get(id));
  }

  SchemaObject<Task> get(long id) {
    return find(id).orElseThrow(() -> UNKNOWN_OBJECT.error("The task was dropped meanwhile."));
  }

  Optional<SchemaObject<Task>> finalizerOf(long root) {
    return tasks.values().stream()
        .filter(task -> Objects.equals(task.definition().links().finalizes(), root))
        .findFirst();
  }

  /** A root and all that comes after it but its finalizer, each task after its predecessors. */
  List<SchemaObject<Task>> graphOf(long root) {
    // Children are visited youngest first, so that the reversed order has the oldest first.
    Iterable<Long> leavesFirst =
        Traverser.<Long>forGraph(id -> Lists.reverse(children(id))).depthFirstPostOrder(root);
    return Lists.transform(ImmutableList.copyOf(leavesFirst).reverse(), this::get);
  }

  boolean standsAlone(long id) {
    return get(id).definition().links().isRoot()
        && children(id).isEmpty()
        && finalizerOf(id).isEmpty();
  }

  private List<Long> children(long parent) {
    return tasks.values().stream()
        .filter(task -> task.definition().links().after().contains(parent))
        .map(SchemaObject::id)
        .toList();
  }

  /** The given tasks, and all that come before them. */
  private Set<Long> ancestry(List<Long> ids) {
    return ImmutableSet.copyOf(
        Traverser.<Long>forGraph(id -> get(id).definition().links().parents()).breadthFirst(ids));
  }

  /** The roots from which a task can be reached, which may be the task itself. */
  List<SchemaObject<Task>> rootsOf(long id) {
    return ancestry(List.of(id)).stream()
        .map(this::get)
        .filter(task -> task.definition().links().isRoot())
        .toList();
  }

  /** Fails while the task's graph is started, since Snowflake lets nothing in it change then. */
  void checkChangeable(long id) {
    for (SchemaObject<Task> root : rootsOf(id)) {
      if (root.definition().state().isStarted()) {
        throw INVALID_STATE.error(
            "The graph of %s cannot be changed while it is started. Run ALTER TASK %s SUSPEND"
                + " first.",
            root, root.name());
      }
    }
  }

  /** Fails if a task of a root's graph also waits for another root. */
  void checkOneRoot(SchemaObject<Task> root) {
    for (SchemaObject<Task> task : graphOf(root.id())) {
      for (SchemaObject<Task> other : rootsOf(task.id())) {
        if (other.id() != root.id()) {
          throw INVALID_STATE.error(
              "A graph can have one root only, but %s comes after both %s and %s.",
              task, root.name(), other.name());
        }
      }
    }
  }

  /** Fails unless a task may stand where its links put it. */
  void checkPlace(long id) {
    SchemaObject<Task> task = get(id);
    Task.Links links = task.definition().links();
    if (ancestry(links.parents()).contains(id)) {
      throw INVALID_DEFINITION.error("Task %s would come after itself.", task.name());
    }
    for (String option : List.of(TaskOptions.SCHEDULE, TaskOptions.RETRIES)) {
      if (!links.isRoot() && task.definition().options().text(option) != null) {
        throw INVALID_DEFINITION.error(
            "Only a root task can have a %s, and %s follows another.", option, task.name());
      }
    }
    for (long parentId : links.parents()) {
      SchemaObject<Task> parent = get(parentId);
      if (!parent.schema().equals(task.schema())) {
        throw INVALID_DEFINITION.error(
            "The tasks of a graph must share a schema, but %s is not in %s.",
            parent, task.schema());
      }
      if (parent.definition().links().finalizes() != null) {
        throw INVALID_DEFINITION.error("No task can follow the finalizer %s.", parent.name());
      }
      checkChangeable(parentId);
    }
    if (links.finalizes() != null) {
      checkFinalizer(task, get(links.finalizes()));
    } else if (!links.isRoot() && finalizerOf(id).isPresent()) {
      throw INVALID_DEFINITION.error(
          "Task %s has a finalizer, so it must stay a root.", task.name());
    }
  }

  private void checkFinalizer(SchemaObject<Task> task, SchemaObject<Task> root) {
    String fault;
    if (!task.definition().links().after().isEmpty() || !children(task.id()).isEmpty()) {
      fault = "a finalizer has neither predecessors nor children";
    } else if (!root.definition().links().isRoot()) {
      fault = "that is not a root";
    } else if (tasks.values().stream()
        .anyMatch(
            other ->
                other.id() != task.id()
                    && Objects.equals(other.definition().links().finalizes(), root.id()))) {
      fault = "that already has a finalizer";
    } else {
      return;
    }
    throw INVALID_DEFINITION.error("Task %s cannot finalize %s: %s.", task.name(), root, fault);
  }
}
