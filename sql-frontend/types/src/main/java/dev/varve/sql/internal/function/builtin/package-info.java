/** Finds a built-in function by its name. */
@NullMarked
package dev.varve.sql.internal.function.builtin;

import org.jspecify.annotations.NullMarked;
