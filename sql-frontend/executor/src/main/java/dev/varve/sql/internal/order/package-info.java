/**
 * Grouping and sorting of row numbers. Every order is first turned into {@code long} ranks, so the
 * loops that do the work never meet a type, a direction or a null.
 */
@NullMarked
package dev.varve.sql.internal.order;

import org.jspecify.annotations.NullMarked;
