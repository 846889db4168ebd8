/**
 * The logical plan: one tree of Calcite's relational algebra for a statement.
 *
 * <p>Projections, filters, joins, aggregates, sorts and set operations are Calcite's own nodes. The
 * nodes here add what Calcite lacks. A CTE or a view is a {@link
 * dev.varve.sql.internal.logical.LogicalShared}, and a subquery is a call that holds its plan.
 *
 * <p>Calcite sees every operation, literals included, as an opaque typed call. So it cannot fold or
 * simplify one by rules that are not Snowflake's.
 */
@NullMarked
package dev.varve.sql.internal.logical;

import org.jspecify.annotations.NullMarked;
