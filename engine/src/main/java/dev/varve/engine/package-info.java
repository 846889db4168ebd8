/**
 * Slowly changing dimensions in plain Java, with no SQL. Start with {@link
 * dev.varve.engine.History}.
 */
@NullMarked
package dev.varve.engine;

import org.jspecify.annotations.NullMarked;
