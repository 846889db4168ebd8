/** What the planner and the executor need to know of a scalar or aggregate function. */
@NullMarked
package dev.varve.sql.internal.function;

import org.jspecify.annotations.NullMarked;
