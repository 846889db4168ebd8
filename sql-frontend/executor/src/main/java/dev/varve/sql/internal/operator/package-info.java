/**
 * The operators that run a plan. Each pulls batches of lazy columns from its inputs and gives its
 * own, and holds no state of a run.
 *
 * <p>One mechanism keeps a small change from scanning a large table. A join or a filter that knows
 * which keys it wants passes them down as a {@link dev.varve.sql.internal.operator.RuntimeFilter},
 * and the scan at the bottom probes the table's index for them.
 */
@NullMarked
package dev.varve.sql.internal.operator;

import org.jspecify.annotations.NullMarked;
