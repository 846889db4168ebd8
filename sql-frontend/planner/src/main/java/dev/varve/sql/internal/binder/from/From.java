package dev.varve.sql.internal.binder.from;

import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.FromColumns;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/**
 * A FROM clause or a part of one.
 *
 * @param node what Calcite is given
 * @param anchor any one of its columns, hidden or not
 * @param condition what its rows must also satisfy, given the rows to its left
 */
public record From(
    SqlNode node, FromColumns columns, BoundExpression anchor, List<BoundExpression> condition) {}
