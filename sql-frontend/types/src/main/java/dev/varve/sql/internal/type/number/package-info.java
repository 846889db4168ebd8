/** Rounding, reading and printing fixed-point and floating-point numbers. */
@NullMarked
package dev.varve.sql.internal.type.number;

import org.jspecify.annotations.NullMarked;
