package dev.varve.sql.internal.scheduler.task;

import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Cloning;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task. Read one through {@link TaskGraphs}, which knows what became of the tasks it links to.
 *
 * @param files those that the session that wrote the body was allowed
 */
record Task(
    Schedule.Body body,
    FileAccess files,
    @Nullable Fragment when,
    TaskOptions options,
    Links links,
    State state)
    implements Definition {

  /**
   * A task's place in a graph, by the ids of other tasks.
   *
   * @param finalizes the root whose every run this task ends
   */
  record Links(List<Long> after, @Nullable Long finalizes) {
    List<Long> parents() {
      return finalizes == null ? after : List.of(finalizes);
    }

    boolean isRoot() {
      return parents().isEmpty();
    }
  }

  /**
   * Whether a task runs.
   *
   * @param resumed null while it is suspended
   * @param failures how many runs of its graph have failed in a row
   */
  record State(@Nullable Instant resumed, int failures, @Nullable Suspension lastSuspension) {
    static final State NEW = new State(null, 0, null);

    boolean isStarted() {
      return resumed != null;
    }

    State resume(Instant now) {
      return isStarted() ? this : new State(now, 0, lastSuspension);
    }

    State suspend(@Nullable Instant now, Suspension.Reason reason) {
      return isStarted() ? new State(null, 0, new Suspension(now, reason)) : this;
    }

    State withFailures(int count) {
      return new State(resumed, count, lastSuspension);
    }
  }

  /** Why a task was suspended, and when if that is known. */
  record Suspension(@Nullable Instant time, Reason reason) {
    enum Reason {
      USER_SUSPENDED,
      SUSPENDED_DUE_TO_ERRORS,
      CHILD_BECAME_ROOT,
      FINALIZER_BECAME_ROOT
    }
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.TASK;
  }

  /** A task that stands alone may be dropped while it is started. */
  @Override
  public void checkDroppable(long id, Catalog catalog) {
    TaskGraphs graphs = new TaskGraphs(catalog);
    if (!graphs.standsAlone(id)) {
      graphs.checkChangeable(id);
    }
  }

  @Override
  public Task cloned(Cloning cloning) {
    // A root has one finalizer, so a clone is one only if it has a root of its own.
    Long root = links.finalizes() == null ? null : cloning.newIds().get(links.finalizes());
    Links moved = new Links(links.after().stream().map(cloning::idOf).toList(), root);
    return new Task(body, files, when, options, moved, State.NEW);
  }

  /** Whether its condition alone starts it. */
  boolean isTriggered() {
    return when != null && options.schedule() == null && links.isRoot();
  }

  Task withBody(Schedule.Body value, FileAccess allowed) {
    return new Task(value, allowed, when, options, links, state);
  }

  Task withWhen(@Nullable Fragment value) {
    return new Task(body, files, value, options, links, state);
  }

  Task withOptions(TaskOptions value) {
    return new Task(body, files, when, value, links, state);
  }

  Task withState(State value) {
    return new Task(body, files, when, options, links, value);
  }

  /** A task that loses its last parent is suspended, lest its condition start it from now on. */
  Task withLinks(Links value) {
    Suspension.Reason reason =
        links.finalizes() == null
            ? Suspension.Reason.CHILD_BECAME_ROOT
            : Suspension.Reason.FINALIZER_BECAME_ROOT;
    State next = value.isRoot() && !links.isRoot() ? state.suspend(null, reason) : state;
    return new Task(body, files, when, options, value, next);
  }
}
