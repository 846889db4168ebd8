/**
 * Turns a parsed query into a {@link dev.varve.sql.internal.plan.Plan}, and caches it. This is the
 * planner's face; {@code resolve}, {@code algebra} and {@code compile} are its stages.
 */
@NullMarked
package dev.varve.sql.internal.plan;

import org.jspecify.annotations.NullMarked;
