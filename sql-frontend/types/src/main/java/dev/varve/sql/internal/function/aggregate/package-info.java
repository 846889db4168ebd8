/** The aggregate functions, which also serve as window functions. */
@NullMarked
package dev.varve.sql.internal.function.aggregate;

import org.jspecify.annotations.NullMarked;
