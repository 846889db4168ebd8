package dev.varve.sql.internal.syntax;

import org.apache.calcite.sql.SqlNode;

/**
 * A query or expression that a definition stores, with its source text. Positions in the node count
 * from the start of the defining statement.
 */
public record Fragment(SqlNode node, String text) {}
