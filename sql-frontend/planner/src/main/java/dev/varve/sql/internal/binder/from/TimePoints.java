package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.logical.ChangeInterval;
import dev.varve.sql.internal.logical.PointInTime;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.query.Variable;
import java.util.List;

/** Resolves AT, BEFORE and END. */
public final class TimePoints {
  private TimePoints() {}

  static ChangeInterval interval(QualifiedName subject, TableReference reference, Scope scope) {
    return new ChangeInterval(
        subject,
        requireNonNull(reference.changes()),
        reference.at() == null ? null : resolve(reference.at(), scope),
        reference.end() == null ? null : resolve(reference.end(), scope));
  }

  public static PointInTime resolve(TimePoint point, Scope scope) {
    BoundExpression term =
        ExpressionBinder.constants(scope).rowValue(point.value(), point.edge().name());
    if (term.has(BoundExpression.Trait.OUTER)) {
      throw scope.error(
          point.value(), INVALID_QUERY.error("The argument of %s must be constant.", point.edge()));
    }

    List<String> variables =
        SyntaxTrees.nodes(point.value()).stream()
            .filter(Variable.class::isInstance)
            .map(node -> ((Variable) node).name())
            .distinct()
            .toList();
    String variable = variables.size() == 1 ? variables.get(0) : null;
    return new PointInTime(point.edge(), point.kind(), term.node(), variable);
  }
}
