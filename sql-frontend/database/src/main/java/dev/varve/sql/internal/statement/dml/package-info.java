/**
 * The statements that write rows. Each asks the planner one query, works out its whole change from
 * the answer, and hands that change to the table's writer.
 */
@NullMarked
package dev.varve.sql.internal.statement.dml;

import org.jspecify.annotations.NullMarked;
