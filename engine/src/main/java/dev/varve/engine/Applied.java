package dev.varve.engine;

/**
 * What a batch or a snapshot did.
 *
 * @param added how many versions have a key and start that none had before
 * @param changed how many versions have a new end or a new value
 * @param removed how many versions are gone
 * @param ignored how many inputs were replays, or lost to a higher tie-break
 */
public record Applied(int added, int changed, int removed, int ignored) {}
