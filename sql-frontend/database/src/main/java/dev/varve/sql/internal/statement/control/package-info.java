/** Queries, and the statements that steer a session: transactions, variables and settings. */
@NullMarked
package dev.varve.sql.internal.statement.control;

import org.jspecify.annotations.NullMarked;
