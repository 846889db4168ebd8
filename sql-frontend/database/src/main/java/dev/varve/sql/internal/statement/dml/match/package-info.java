/** UPDATE, DELETE and MERGE, each of which is one query that finds the rows to write. */
@NullMarked
package dev.varve.sql.internal.statement.dml.match;

import org.jspecify.annotations.NullMarked;
