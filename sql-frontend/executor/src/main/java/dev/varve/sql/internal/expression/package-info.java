/**
 * Expressions, evaluated a column at a time. They are immutable, and their text is what EXPLAIN
 * shows. Operands already have the types that an expression needs: {@link
 * dev.varve.sql.internal.expression.Conversion} makes every coercion explicit.
 */
@NullMarked
package dev.varve.sql.internal.expression;

import org.jspecify.annotations.NullMarked;
