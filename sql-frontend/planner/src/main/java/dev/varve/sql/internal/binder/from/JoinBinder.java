package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.restriction.FromRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.OuterScope;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.value.Aliases;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.LogicalLateralJoin;
import dev.varve.sql.internal.logical.LogicalTuples;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Resolves a FROM clause. */
public final class JoinBinder {
  private final Scope scope;
  private final Terms terms;
  private final List<SqlNode> selectList;

  /** An ON clause may name the aliases in {@code selectList}. */
  public JoinBinder(List<SqlNode> selectList, Scope scope) {
    this.selectList = selectList;
    this.scope = scope;
    this.terms = new Terms(scope);
  }

  /** A FROM clause. Without one, a query reads one row of no columns. */
  public From resolve(@Nullable SqlNode node) {
    if (node == null) {
      return new From(
          LogicalTuples.oneRow(scope.cluster(), FromItem.FILLER.name()),
          FromColumns.of(List.of(), List.of(FromItem.FILLER), 1));
    }
    return node instanceof SqlJoin join
        ? resolveJoin(join)
        : new FromItem(scope, FromColumns.NONE).resolve(node);
  }

  /** Every row of {@code left} with every row of a FROM clause, as a comma between them gives. */
  public From product(From left, SqlNode clause) {
    Sides sides = sides(left, clause);
    return join(JoinRelType.INNER, sides, sides.columns(List.of()), sides.conditions());
  }

  /** Joins two parts that do not read each other. */
  public From join(JoinRelType type, From left, From right, SqlNode on) {
    Sides sides = sides(left, right, new FromItem(scope, FromColumns.NONE), on);
    FromColumns columns = sides.columns(List.of());
    return join(type, sides, columns, new ExpressionBinder(scope, columns).rowConditions(on, "ON"));
  }

  /**
   * The inputs of a join, with the columns of the right one numbered after those of the left.
   *
   * @param conditions those that the right input brings, as AS OF does
   */
  private record Sides(
      From left, From right, @Nullable OuterScope lateral, List<BoundExpression> conditions) {
    FromColumns columns(List<FromColumns.Attribute> merged) {
      return left.columns().plus(right.columns(), merged);
    }
  }

  private Sides sides(From left, SqlNode right) {
    FromItem item = new FromItem(scope, left.columns());
    return sides(
        left, right instanceof SqlJoin ? resolve(right) : item.resolve(right), item, right);
  }

  private Sides sides(From left, From right, FromItem item, SqlNode at) {
    checkDistinctNames(left.columns(), right.columns(), at);
    FromColumns columns = right.columns().shifted(left.width());
    return new Sides(
        left, new From(right.rows(), columns), item.lateral(), item.conditions(columns));
  }

  private From resolveJoin(SqlJoin join) {
    Sides sides = sides(resolve(join.getLeft()), join.getRight());
    JoinRelType type = typeOf(join);
    if (sides.lateral() != null || !sides.conditions().isEmpty()) {
      if (join instanceof SqlAsofJoin || type.generatesNullsOnLeft()) {
        throw scope.error(
            join,
            NOT_SUPPORTED.error(
                "A table that reads the columns to its left needs an inner, left or cross join."));
      }
      FromRestrictions.checkLateralJoin(join);
    }
    List<BoundExpression> conditions = new ArrayList<>(sides.conditions());
    FromColumns columns = sides.columns(merge(join, sides.left(), sides.right(), conditions));
    ExpressionBinder expressions = new ExpressionBinder(scope, columns);
    if (join.getConditionType() == JoinConditionType.ON || join instanceof SqlAsofJoin) {
      expressions = expressions.withAliases(new Aliases.Written(selectList, expressions));
    }
    if (join.getConditionType() == JoinConditionType.ON) {
      conditions.addAll(expressions.rowConditions(join.getCondition(), "ON"));
    }
    if (join instanceof SqlAsofJoin nearest) {
      conditions.add(new AsOfJoin(expressions, sides.left().width()).match(nearest));
    }
    return join(type, sides, columns, conditions);
  }

  private static From join(
      JoinRelType type, Sides sides, FromColumns columns, List<BoundExpression> conditions) {
    RelNode left = sides.left().rows();
    RelNode right = sides.right().rows();
    List<RexNode> terms = BoundExpression.nodes(conditions);
    OuterScope lateral = sides.lateral();
    if (lateral == null) {
      return new From(Algebra.join(type, left, right, terms), columns);
    }
    List<RexNode> arguments = BoundExpression.nodes(lateral.arguments());
    return new From(
        new LogicalLateralJoin(type, left, lateral.correlation(), arguments, right, terms),
        columns);
  }

  private static JoinRelType typeOf(SqlJoin join) {
    return switch (join.getJoinType()) {
      case LEFT, LEFT_ASOF, ASOF -> JoinRelType.LEFT;
      case RIGHT -> JoinRelType.RIGHT;
      case FULL -> JoinRelType.FULL;
      default -> JoinRelType.INNER;
    };
  }

  private void checkDistinctNames(FromColumns left, FromColumns right, SqlNode at) {
    for (FromColumns.Item item : right.items()) {
      if (!item.names().isEmpty()
          && left.items().stream().anyMatch(other -> other.names().equals(item.names()))) {
        throw scope.error(
            at,
            INVALID_QUERY.error(
                "Duplicate alias %s. Give each table its own.", item.names().get(0)));
      }
    }
  }

  /** The columns that USING or NATURAL makes one. Their equalities are added to the conditions. */
  private List<FromColumns.Attribute> merge(
      SqlJoin join, From left, From right, List<BoundExpression> conditions) {
    List<FromColumns.Attribute> merged = new ArrayList<>();
    for (String name : commonNames(join, left.columns(), right.columns())) {
      BoundExpression leftColumn = usingColumn(name, left.columns(), join);
      BoundExpression rightColumn = usingColumn(name, right.columns(), join);
      conditions.add(terms.compare(Comparison.Test.EQUAL, leftColumn, rightColumn, join));
      BoundExpression value =
          switch (join.getJoinType()) {
            case FULL -> terms.coalesce(List.of(leftColumn, rightColumn), join);
            case RIGHT -> rightColumn;
            default -> leftColumn;
          };
      merged.add(new FromColumns.Attribute(name, value));
    }
    return merged;
  }

  private static List<String> commonNames(SqlJoin join, FromColumns left, FromColumns right) {
    if (join.isNatural()) {
      Set<String> rightNames =
          Set.copyOf(Lists.transform(right.unqualified(), FromColumns.Attribute::name));
      return left.unqualified().stream()
          .map(FromColumns.Attribute::name)
          .filter(rightNames::contains)
          .toList();
    }
    return join.getCondition() instanceof SqlNodeList using
        ? SqlIdentifier.simpleNames(using)
        : List.of();
  }

  private BoundExpression usingColumn(String name, FromColumns side, SqlJoin join) {
    return scope
        .site(join)
        .guard(
            () -> {
              BoundExpression column = side.find(List.of(name));
              if (column == null) {
                throw side.unknown(List.of(name), List.of()).inside("USING");
              }
              return column.at(join);
            });
  }
}
