/**
 * The rules of a history: how observations, snapshots and direct writes become versions. They see
 * keys as numbers, instants as longs and values as slots, so SQL tables and the Java API share
 * them.
 */
@NullMarked
package dev.varve.engine.internal.rules;

import org.jspecify.annotations.NullMarked;
