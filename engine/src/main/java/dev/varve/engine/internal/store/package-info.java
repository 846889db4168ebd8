/**
 * Commits, transactions, locks, the change log and plain tables.
 *
 * <p>A {@link dev.varve.engine.internal.store.Store} swaps one immutable root at each commit. The
 * root has a log for each table: its latest state, and patches that lead back to the earlier ones.
 */
@NullMarked
package dev.varve.engine.internal.store;

import org.jspecify.annotations.NullMarked;
