package dev.varve.sql.internal.timetravel;

import dev.varve.sql.internal.type.Value;
import org.jspecify.annotations.Nullable;

/**
 * An AT, BEFORE or END clause with its argument worked out.
 *
 * @param variable the one variable that the argument reads, if there is one; one set from the clock
 *     marks a commit as well as a time
 */
public record Moment(
    TimePointEdge edge, TimePointKind kind, Value value, @Nullable String variable) {}
