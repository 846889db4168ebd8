/** COPY between a stage and a table, by Snowflake's rules, and the history of what was loaded. */
@NullMarked
package dev.varve.sql.internal.statement.stage.load;

import org.jspecify.annotations.NullMarked;
