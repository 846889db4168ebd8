package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.timetravel.TimePointEdge;
import dev.varve.sql.internal.timetravel.TimePointKind;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * An AT, BEFORE or END clause.
 *
 * @param value a constant
 * @param variable the one variable that the value reads, if there is one
 */
public record PointInTime(
    TimePointEdge edge, TimePointKind kind, RexNode value, @Nullable String variable) {}
