/**
 * Statements as immutable records, in one sealed family for each area. They hold Calcite's nodes
 * only for queries and expressions. An optional list that was not written is empty.
 */
@NullMarked
package dev.varve.sql.internal.syntax.statement;

import org.jspecify.annotations.NullMarked;
