/** UPDATE, DELETE and MERGE: the rows of a statement's plan become one edit of its table. */
@NullMarked
package dev.varve.sql.internal.statement.dml.match;

import org.jspecify.annotations.NullMarked;
