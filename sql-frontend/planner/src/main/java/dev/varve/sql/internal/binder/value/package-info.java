/** Resolves expressions: columns and aliases, calls, aggregates, windows and subqueries. */
@NullMarked
package dev.varve.sql.internal.binder.value;

import org.jspecify.annotations.NullMarked;
