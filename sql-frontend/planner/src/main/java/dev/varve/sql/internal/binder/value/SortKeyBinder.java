package dev.varve.sql.internal.binder.value;

import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.order.Direction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** The keys of an ORDER BY, each with its direction. Null is the largest value unless it says. */
public record SortKeyBinder(List<BoundExpression> keys, List<Direction> directions) {
  public static SortKeyBinder of(List<SqlNode> items, ExpressionBinder expressions) {
    return of(items, key -> List.of(expressions.resolve(key)));
  }

  /** For a resolver that may make several keys of one item. */
  public static SortKeyBinder of(
      List<SqlNode> items, Function<SqlNode, List<BoundExpression>> resolver) {
    List<BoundExpression> keys = new ArrayList<>();
    List<Direction> directions = new ArrayList<>();
    for (SqlNode item : items) {
      for (BoundExpression key : resolver.apply(keyOf(item))) {
        keys.add(key);
        directions.add(directionOf(item));
      }
    }
    return new SortKeyBinder(List.copyOf(keys), List.copyOf(directions));
  }

  private static SqlNode keyOf(SqlNode item) {
    return switch (item.getKind()) {
      case DESCENDING, NULLS_FIRST, NULLS_LAST -> keyOf(((SqlCall) item).operand(0));
      default -> item;
    };
  }

  private static Direction directionOf(SqlNode item) {
    return switch (item.getKind()) {
      case DESCENDING -> Direction.DESC_NULLS_FIRST;
      case NULLS_FIRST -> directionOf(((SqlCall) item).operand(0)).withNullsFirst();
      case NULLS_LAST -> directionOf(((SqlCall) item).operand(0)).withNullsLast();
      default -> Direction.ASC_NULLS_LAST;
    };
  }
}
