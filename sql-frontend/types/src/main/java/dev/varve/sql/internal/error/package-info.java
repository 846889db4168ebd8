/** What goes wrong in a statement, and where. Every layer of the SQL front end throws these. */
@NullMarked
package dev.varve.sql.internal.error;

import org.jspecify.annotations.NullMarked;
