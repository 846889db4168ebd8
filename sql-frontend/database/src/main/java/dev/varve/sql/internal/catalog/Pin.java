package dev.varve.sql.internal.catalog;

import java.time.Instant;

/**
 * A reader's claim on a table's log, from a commit onward and past the table's own retention.
 *
 * @param table the table's id in the catalog
 * @param since when the reader last caught up; the claim lapses {@link Retention#forReaders} later
 */
public record Pin(long table, long commit, Instant since) {}
