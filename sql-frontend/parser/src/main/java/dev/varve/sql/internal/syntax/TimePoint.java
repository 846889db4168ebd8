package dev.varve.sql.internal.syntax;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.timetravel.TimePointEdge;
import dev.varve.sql.internal.timetravel.TimePointKind;
import org.apache.calcite.sql.SqlNode;

/** {@code AT(kind => value)} or {@code BEFORE(kind => value)}. END and START AT read as AT. */
public record TimePoint(TimePointEdge edge, TimePointKind kind, SqlNode value, Position position) {}
