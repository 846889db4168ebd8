/** The arguments of AT, BEFORE and CHANGES, which the parser and the executor share. */
@NullMarked
package dev.varve.sql.internal.timetravel;

import org.jspecify.annotations.NullMarked;
