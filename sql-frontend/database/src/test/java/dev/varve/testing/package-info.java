/** The fixture of the SQL tests: SQL in, rows or an error out. */
@NullMarked
package dev.varve.testing;

import org.jspecify.annotations.NullMarked;
