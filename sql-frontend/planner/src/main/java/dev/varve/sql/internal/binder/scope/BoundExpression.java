package dev.varve.sql.internal.binder.scope;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.Argument;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Litmus;

/**
 * A resolved expression.
 *
 * @param node what Calcite is given
 * @param expression the same as an expression, which gives the type. It can be run as it is where
 *     no operator moves its columns: if it reads none, or only those of a single given row.
 * @param correlations those that it reads
 */
public record BoundExpression(
    SqlNode node, Expression expression, Set<Trait> traits, Set<Correlation> correlations) {
  /** What an expression has somewhere inside it. */
  public enum Trait {
    COLUMN,
    AGGREGATE,
    WINDOW,
    VOLATILE,
    /** A volatile item of the select list, whose value only the select list has. */
    DRAWN
  }

  public static BoundExpression column(SqlNode node, ColumnRef column) {
    return new BoundExpression(node, column, Set.of(Trait.COLUMN), Set.of());
  }

  /** Where an expression of the same meaning stands in a list, or -1. */
  public static int indexIn(List<BoundExpression> terms, BoundExpression term) {
    return Iterables.indexOf(terms, other -> other.node.equalsDeep(term.node, Litmus.IGNORE));
  }

  public static List<SqlNode> nodes(List<BoundExpression> terms) {
    return terms.stream().map(BoundExpression::node).toList();
  }

  public static List<Expression> expressions(List<BoundExpression> terms) {
    return terms.stream().map(BoundExpression::expression).toList();
  }

  /** An operator that runs the terms' expressions as they are. */
  public static Compiled runBy(Operator operator, List<BoundExpression> terms) {
    return new Compiled(
        operator,
        terms.stream().flatMap(term -> term.correlations.stream()).collect(Collectors.toSet()),
        terms.stream().noneMatch(term -> term.has(Trait.VOLATILE)));
  }

  public SqlType type() {
    return expression.type();
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public BoundExpression with(Trait trait) {
    return new BoundExpression(node, expression, Sets.union(traits, Set.of(trait)), correlations);
  }

  /** The same column, as named at the given place. */
  public BoundExpression at(SqlNode use) {
    return node instanceof SqlIdentifier
        ? new BoundExpression(node.clone(use.getParserPosition()), expression, traits, correlations)
        : this;
  }

  /** What a function may know of it when it is bound. */
  public Argument asArgument() {
    return expression.asArgument();
  }
}
