package dev.varve.testkit.internal.pipeline;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A source table as its user described it. No name has been checked yet.
 *
 * @param values for some columns, the only values to generate
 */
public record SourceSpec(
    String table,
    List<String> key,
    @Nullable String time,
    @Nullable String deleted,
    Load load,
    @Nullable Duration maxLateness,
    Map<String, List<Object>> values) {}
