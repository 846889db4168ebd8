/**
 * Results in Arrow's stream format. Only Arrow's message classes are used: its vectors live off the
 * heap and need a JVM flag on Java 17.
 */
@NullMarked
package dev.varve.server.internal.arrow;

import org.jspecify.annotations.NullMarked;
