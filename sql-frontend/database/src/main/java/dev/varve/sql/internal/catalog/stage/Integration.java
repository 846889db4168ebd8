package dev.varve.sql.internal.catalog.stage;

import dev.varve.sql.internal.syntax.Options;
import java.time.Instant;

/**
 * A storage or notification integration. It connects to nothing.
 *
 * @param category STORAGE or NOTIFICATION
 */
public record Integration(String name, String category, Instant created, Options options) {}
