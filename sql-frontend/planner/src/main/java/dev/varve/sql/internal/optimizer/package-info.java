/** Rewrites a logical plan into one that gives the same rows with less work. */
@NullMarked
package dev.varve.sql.internal.optimizer;

import org.jspecify.annotations.NullMarked;
