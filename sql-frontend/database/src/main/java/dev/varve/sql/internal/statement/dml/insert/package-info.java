/** INSERT, from VALUES or from a query, into one table or several. */
@NullMarked
package dev.varve.sql.internal.statement.dml.insert;

import org.jspecify.annotations.NullMarked;
