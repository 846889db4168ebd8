/** INSERT, from VALUES or from a query. */
@NullMarked
package dev.varve.sql.internal.command.dml.insert;

import org.jspecify.annotations.NullMarked;
