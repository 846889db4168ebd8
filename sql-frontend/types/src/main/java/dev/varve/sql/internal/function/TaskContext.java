package dev.varve.sql.internal.function;

import org.jspecify.annotations.Nullable;

/** What the statements of a task may ask about its run. */
public interface TaskContext {
  void setReturnValue(String value);

  /**
   * What an earlier task of this run has set.
   *
   * @param task its exact name, or null for the only predecessor
   */
  @Nullable String predecessorReturnValue(@Nullable String task);

  /** One item of SYSTEM$TASK_RUNTIME_INFO, named in upper case. */
  @Nullable String runtimeInfo(String item);

  /** The CONFIG of the graph's root, as JSON. */
  @Nullable String graphConfig();
}
