/**
 * The planner's face: a parsed query in, a cached plan out. The work is done by {@code resolve},
 * which settles names and types, and {@code algebra}, where Calcite validates and plans.
 */
@NullMarked
package dev.varve.sql.internal.plan;

import org.jspecify.annotations.NullMarked;
