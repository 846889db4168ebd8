/**
 * Joins. One algorithm serves them all: rows are hashed on the equalities, sorted within each key
 * on up to two inequalities, and only what is left of the condition is tried pair by pair.
 */
@NullMarked
package dev.varve.sql.internal.operator.join;

import org.jspecify.annotations.NullMarked;
