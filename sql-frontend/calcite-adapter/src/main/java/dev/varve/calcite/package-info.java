/** Mounts a Varve database, read-only, in a stock {@code jdbc:calcite:} connection. */
@NullMarked
package dev.varve.calcite;

import org.jspecify.annotations.NullMarked;
