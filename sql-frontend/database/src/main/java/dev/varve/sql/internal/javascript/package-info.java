/**
 * Procedures and functions in JavaScript, on GraalJS. Nothing of the engine is loaded until one is
 * called, and a script reaches nothing but its arguments and the {@code snowflake} object.
 */
@NullMarked
package dev.varve.sql.internal.javascript;

import org.jspecify.annotations.NullMarked;
