/**
 * Stages, file formats and integrations, and the statements that list, move and query staged files.
 * As in Snowflake, a change to a stage's files is no part of a transaction.
 */
@NullMarked
package dev.varve.sql.internal.statement.stage;

import org.jspecify.annotations.NullMarked;
