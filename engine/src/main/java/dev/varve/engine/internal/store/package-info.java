/**
 * Commits, transactions, locks, the change log and plain tables.
 *
 * <p>A table is a sequence of immutable states that share most of their structure. The log is that
 * sequence: the past is an earlier state, a change is the difference between two states, and an
 * undo or a clone is a reference to one.
 */
@NullMarked
package dev.varve.engine.internal.store;

import org.jspecify.annotations.NullMarked;
