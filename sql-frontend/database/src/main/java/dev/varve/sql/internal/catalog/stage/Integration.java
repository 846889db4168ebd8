package dev.varve.sql.internal.catalog.stage;

import java.time.Instant;
import dev.varve.sql.internal.syntax.Options;
/**
 * A storage or notification integration. It connects to nothing.
 *
 * @param category STORAGE or NOTIFICATION
 */
public record Integration(String name, String category, Instant created, Options options) {}
