/** Statements, prepared statements and batches. */
@NullMarked
package dev.varve.jdbc.internal.statement;

import org.jspecify.annotations.NullMarked;
