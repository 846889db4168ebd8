/** The statements that write rows. */
@NullMarked
package dev.varve.sql.internal.command.dml;

import org.jspecify.annotations.NullMarked;
