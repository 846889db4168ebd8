package dev.varve.sql.internal.resolve;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import dev.varve.sql.internal.algebra.Algebra;
import dev.varve.sql.internal.algebra.Operations;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.Moment;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.namespace.Namespace;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.syntax.QualifiedName;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;

/** What is shared, and what is found out, while one statement is planned. */
public final class Planning {
  private final Namespace namespace;
  private final Operations operations = new Operations();
  private final Supplier<Algebra> algebra = Suppliers.memoize(Algebra::new);
  private final Set<Relation> relations = new LinkedHashSet<>();
  private final Set<QualifiedName> changeSubjects = new LinkedHashSet<>();
  private final List<Consumer<Execution>> openers = new ArrayList<>();
  private final Map<String, Operator> subqueries = new LinkedHashMap<>();
  private final Map<QualifiedName, Table> views = new HashMap<>();
  private Volatility volatility = Volatility.IMMUTABLE;

  public Planning(Namespace namespace) {
    this.namespace = namespace;
  }

  /** A query, ready to run. */
  public record Query(Operator root, List<Field> fields) {}

  public Query query(SqlNode query) {
    return compile(Queries.resolve(query, Scope.of(this)));
  }

  /** An expression over rows with the given fields. */
  public Expression expression(SqlNode expression, List<Field> row) {
    Scope scope = Scope.of(this);
    return new Expressions(scope, Columns.ofRow(row))
        .rowValue(expression, "this place")
        .expression();
  }

  /** What gives an AT, BEFORE or END clause its value. */
  public Function<Execution, Moment> moment(TimePoint point) {
    return Reads.moment(point, Scope.of(this));
  }

  /** The net changes of a view over the range that the environment implies. */
  public Query changesOf(Relation.View view) {
    Reads.Range range = Reads.Range.implied(view.name(), TableReference.Changes.DEFAULT);
    return compile(Tables.viewChanges(view, range, Position.START, Scope.of(this)));
  }

  private Query compile(Table table) {
    return new Query(table.compile(algebra()).operator(), table.fields());
  }

  /** Every table, view and stream that is read. */
  public Set<Relation> relations() {
    return relations;
  }

  /** The tables and views that stand before CHANGES. */
  public Set<QualifiedName> changeSubjects() {
    return changeSubjects;
  }

  /** What opens each table that is read. */
  public List<Consumer<Execution>> openers() {
    return openers;
  }

  /** The subqueries of expressions, by the names under which they are shown. */
  public Map<String, Operator> subqueries() {
    return subqueries;
  }

  /** That of the most volatile function called. */
  public Volatility volatility() {
    return volatility;
  }

  Namespace namespace() {
    return namespace;
  }

  Operations operations() {
    return operations;
  }

  Algebra algebra() {
    return algebra.get();
  }

  /** The views that have been expanded as they are now, so that each is expanded once. */
  Map<QualifiedName, Table> views() {
    return views;
  }

  void noteCall(Volatility called) {
    volatility = Comparators.max(volatility, called);
  }
}
