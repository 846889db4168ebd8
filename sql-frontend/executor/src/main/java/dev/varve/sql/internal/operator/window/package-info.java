/** Window functions. Calls with the same PARTITION BY and ORDER BY share one sort. */
@NullMarked
package dev.varve.sql.internal.operator.window;

import org.jspecify.annotations.NullMarked;
