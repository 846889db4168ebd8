/** Resolves FROM: tables and views with their past, table functions, pivots and joins. */
@NullMarked
package dev.varve.sql.internal.binder.from;

import org.jspecify.annotations.NullMarked;
