package dev.varve.sql.internal.scheduler.task;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.function.TaskContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task in one run of its graph, as its statements see it. */
final class RunningTask implements TaskContext {
  private final SchemaObject<Task> task;
  private final GraphRun run;
  private @Nullable String returnValue;

  /** Whether it has read what differs from run to run. */
  private boolean readItsRun;

  RunningTask(SchemaObject<Task> task, GraphRun run) {
    this.task = task;
    this.run = run;
  }

  SchemaObject<Task> task() {
    return task;
  }

  @Nullable String returnValue() {
    return returnValue;
  }

  boolean hasReadItsRun() {
    return readItsRun;
  }

  @Override
  public void setReturnValue(String value) {
    returnValue = value;
  }

  @Override
  public @Nullable String predecessorReturnValue(@Nullable String name) {
    List<TaskRun> earlier = new ArrayList<>(run.predecessors(task));
    if (name == null) {
      if (earlier.size() != 1) {
        throw INVALID_ARGUMENT.error(
            "Name the task whose return value is wanted: this one has %d predecessors.",
            earlier.size());
      }
      return earlier.get(0).outcome().returnValue();
    }
    for (int i = 0; i < earlier.size(); i++) {
      TaskRun ancestor = earlier.get(i);
      if (ancestor.task().name().last().equals(name)) {
        return ancestor.outcome().returnValue();
      }
      run.predecessors(ancestor.task()).stream()
          .filter(next -> !earlier.contains(next))
          .forEach(earlier::add);
    }
    throw INVALID_ARGUMENT.error(
        "No task named '%s' has run before this one. The name is case-sensitive, and has no schema.",
        name);
  }

  @Override
  public @Nullable String runtimeInfo(String item) {
    readItsRun = true;
    GraphRun.Group last = run.lastSuccess();
    return switch (item) {
      case "CURRENT_TASK_NAME" -> task.name().toString();
      case "CURRENT_ROOT_TASK_NAME" -> run.rootTask().name().toString();
      case "CURRENT_ROOT_TASK_UUID" -> TaskListing.id(run.root());
      case "CURRENT_TASK_GRAPH_ID", "CURRENT_TASK_GRAPH_NAME" -> null;
      case "CURRENT_TASK_GRAPH_RUN_GROUP_ID" -> run.group().id().toString();
      case "CURRENT_TASK_GRAPH_ORIGINAL_SCHEDULED_TIMESTAMP" -> run.group().scheduled().toString();
      case "LAST_SUCCESSFUL_TASK_GRAPH_RUN_GROUP_ID" -> last == null ? null : last.id().toString();
      case "LAST_SUCCESSFUL_TASK_GRAPH_ORIGINAL_SCHEDULED_TIMESTAMP" ->
          last == null ? null : last.scheduled().toString();
      default -> throw INVALID_ARGUMENT.error("SYSTEM$TASK_RUNTIME_INFO has no item '%s'.", item);
    };
  }

  @Override
  public @Nullable String graphConfig() {
    return run.rootTask().definition().options().text("CONFIG");
  }
}
