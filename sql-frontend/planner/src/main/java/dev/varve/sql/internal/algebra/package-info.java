/**
 * Calcite's part in planning. It validates each SELECT block, converts it to relational algebra and
 * moves filters toward the tables; the result is then compiled to Varve's operators.
 *
 * <p>Calcite sees every scalar operation, literals included, as an opaque typed call, and so cannot
 * fold or simplify one by rules that are not Snowflake's. A subquery is such a call too, whose
 * operands are the outer values that it uses, and a CTE is a table that is already compiled.
 */
@NullMarked
package dev.varve.sql.internal.algebra;

import org.jspecify.annotations.NullMarked;
