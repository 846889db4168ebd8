/**
 * History tables: the rules of a history over rows of cells, as immutable table states. {@link
 * dev.varve.engine.internal.history.HistoryState} is the way in.
 */
@NullMarked
package dev.varve.engine.internal.history;

import org.jspecify.annotations.NullMarked;
