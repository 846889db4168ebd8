/** Tasks: statements that run by a schedule, when a stream has data, or after other tasks. */
@NullMarked
package dev.varve.sql.internal.scheduler.task;

import org.jspecify.annotations.NullMarked;
