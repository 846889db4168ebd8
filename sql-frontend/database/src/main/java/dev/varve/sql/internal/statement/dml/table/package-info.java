/** What all writes share: the table as a statement names it, and the way of values into it. */
@NullMarked
package dev.varve.sql.internal.statement.dml.table;

import org.jspecify.annotations.NullMarked;
