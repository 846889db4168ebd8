/**
 * Compiles an optimized logical plan to operators. {@link dev.varve.sql.internal.physical.Planner}
 * runs all the stages and caches the result.
 */
@NullMarked
package dev.varve.sql.internal.physical;

import org.jspecify.annotations.NullMarked;
