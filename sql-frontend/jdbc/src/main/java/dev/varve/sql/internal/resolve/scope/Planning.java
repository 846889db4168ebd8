package dev.varve.sql.internal.resolve.scope;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import dev.varve.sql.internal.algebra.Algebra;
import dev.varve.sql.internal.algebra.Operations;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.namespace.Namespace;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;

/** What is shared, and what is found out, while one statement is planned. */
public final class Planning {
  private final Namespace namespace;
  private final BiFunction<SqlNode, Scope, Table> queries;
  private final Operations operations = new Operations();
  private final Supplier<Algebra> algebra = Suppliers.memoize(Algebra::new);
  private final Set<Relation> relations = new LinkedHashSet<>();
  private final List<Consumer<Execution>> openers = new ArrayList<>();
  private final Map<String, Operator> subqueries = new LinkedHashMap<>();
  private final Map<QualifiedName, Table> views = new HashMap<>();
  private Volatility volatility = Volatility.IMMUTABLE;

  /** Plans a statement whose queries, at any depth, are resolved by {@code queries}. */
  public Planning(Namespace namespace, BiFunction<SqlNode, Scope, Table> queries) {
    this.namespace = namespace;
    this.queries = queries;
  }

  /** Every table, view and stream that is read. */
  public Set<Relation> relations() {
    return relations;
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

  public Namespace namespace() {
    return namespace;
  }

  Table resolve(SqlNode query, Scope scope) {
    return queries.apply(query, scope);
  }

  public Operations operations() {
    return operations;
  }

  public Algebra algebra() {
    return algebra.get();
  }

  /** The views that have been expanded as they are now, so that each is expanded once. */
  public Map<QualifiedName, Table> views() {
    return views;
  }

  public void noteCall(Volatility called) {
    volatility = Comparators.max(volatility, called);
  }
}
