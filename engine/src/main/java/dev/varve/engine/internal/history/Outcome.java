package dev.varve.engine.internal.history;

/**
 * What a batch or snapshot did.
 *
 * @param state the new state, which is the old one if nothing was learnt
 * @param added how many rows have a key and start that no row had before
 * @param changed how many rows have a new end or new values
 * @param removed how many rows are gone
 * @param ignored how many input rows were replays, or lost to a higher tie-break
 */
public record Outcome(HistoryState state, int added, int changed, int removed, int ignored) {}
