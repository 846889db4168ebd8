package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.restriction.FromRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.value.Aliases;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.expression.Comparison;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Resolves a FROM clause. */
public final class JoinBinder {
  private final Scope scope;
  private final Terms terms;
  private final SqlSelect select;

  public JoinBinder(SqlSelect select, Scope scope) {
    this.select = select;
    this.scope = scope;
    this.terms = new Terms(scope);
  }

  public From resolve() {
    if (select.getFrom() != null) {
      return resolve(select.getFrom(), FromColumns.NONE);
    }
    scope.checkTrackable("a SELECT without FROM", select);
    return new FromItem(scope, FromColumns.NONE).nothing();
  }

  private From resolve(SqlNode node, FromColumns toTheLeft) {
    if (!(node instanceof SqlJoin join)) {
      return new FromItem(scope, toTheLeft).resolve(node);
    }
    From left = resolve(join.getLeft(), FromColumns.NONE);
    From right = resolve(join.getRight(), left.columns());
    checkDistinctNames(left.columns(), right.columns(), join.getRight());
    JoinType type = typeOf(join);
    if (type != JoinType.INNER) {
      scope.checkTrackable("an outer join", join);
    }
    boolean asOf = join instanceof SqlAsofJoin;
    if (!right.condition().isEmpty() && (asOf || type.generatesNullsOnLeft())) {
      throw scope.error(
          join,
          NOT_SUPPORTED.error(
              "A table that reads the columns to its left needs an inner, left or cross join."));
    }
    if (!right.condition().isEmpty()) {
      FromRestrictions.checkLateralJoin(join);
    }
    List<BoundExpression> conditions = new ArrayList<>(right.condition());
    FromColumns columns =
        left.columns().plus(right.columns(), merge(join, left, right, conditions));
    ExpressionBinder plain = new ExpressionBinder(scope, columns);
    ExpressionBinder expressions =
        plain.withAliases(new Aliases.Written(select.getSelectList(), plain));
    if (join.getConditionType() == JoinConditionType.ON) {
      conditions.addAll(expressions.rowConditions(join.getCondition(), "ON"));
    }
    if (join instanceof SqlAsofJoin nearest) {
      conditions.add(new AsOfJoin(expressions, left, right).match(nearest));
    }
    SqlParserPos position = join.getParserPosition();
    SqlJoin resolved =
        new SqlJoin(
            position,
            left.node(),
            SqlLiteral.createBoolean(false, position),
            type.symbol(position),
            right.node(),
            JoinConditionType.ON.symbol(position),
            terms.and(conditions, join).node());
    return new From(resolved, columns, left.anchor(), List.of());
  }

  private static JoinType typeOf(SqlJoin join) {
    return switch (join.getJoinType()) {
      case LEFT, LEFT_ASOF, ASOF -> JoinType.LEFT;
      case RIGHT, FULL -> join.getJoinType();
      default -> JoinType.INNER;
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
      List<String> rightNames = Lists.transform(right.unqualified(), FromColumns.Attribute::name);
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
