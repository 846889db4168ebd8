package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.Reads;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.query.Variable;
import dev.varve.sql.internal.timetravel.ChangeInformation;
import dev.varve.sql.internal.timetravel.ChangeRange;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.timetravel.TimePointEdge;
import dev.varve.sql.internal.timetravel.TimePointKind;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Resolves AT, BEFORE and END. What it makes is cached with the plan, so holds on to no scope. */
public final class TimePoints {
  private TimePoints() {}

  static Reads.Range range(QualifiedName subject, TableReference reference, Scope scope) {
    ChangeInformation information = requireNonNull(reference.changes());
    Function<Execution, @Nullable Moment> start = momentIfAny(reference.at(), scope);
    Function<Execution, @Nullable Moment> end = momentIfAny(reference.end(), scope);
    return new Reads.Range(
        information,
        run -> new ChangeRange(subject, information, start.apply(run), end.apply(run)));
  }

  private static Function<Execution, @Nullable Moment> momentIfAny(
      @Nullable TimePoint point, Scope scope) {
    return point == null ? run -> null : moment(point, scope);
  }

  public static Function<Execution, Moment> moment(TimePoint point, Scope scope) {
    BoundExpression term =
        ExpressionBinder.constants(scope).rowValue(point.value(), point.edge().name());
    if (!term.correlations().isEmpty()) {
      throw scope.error(
          point.value(), INVALID_QUERY.error("The argument of %s must be constant.", point.edge()));
    }
    Expression value = term.expression();
    List<String> variables =
        SyntaxTrees.nodes(point.value()).stream()
            .filter(Variable.class::isInstance)
            .map(node -> ((Variable) node).name())
            .distinct()
            .toList();
    String variable = variables.size() == 1 ? variables.get(0) : null;
    TimePointEdge edge = point.edge();
    TimePointKind kind = point.kind();
    return run -> new Moment(edge, kind, new Value(value.type(), value.cell(run)), variable);
  }
}
