/** Query results as plain values that compare the same on every JDBC database, and their diffs. */
@NullMarked
package dev.varve.testkit.internal.table;

import org.jspecify.annotations.NullMarked;
