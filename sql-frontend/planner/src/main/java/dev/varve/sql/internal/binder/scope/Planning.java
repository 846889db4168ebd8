package dev.varve.sql.internal.binder.scope;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import dev.varve.sql.internal.algebra.Algebra;
import dev.varve.sql.internal.algebra.Operations;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.namespace.CatalogReader;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.operator.Operator;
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
  private final CatalogReader namespace;
  private final BiFunction<SqlNode, Scope, BoundTable> queries;
  private final Operations operations = new Operations();
  private final Supplier<Algebra> algebra = Suppliers.memoize(Algebra::new);
  private final Set<Relation> relations = new LinkedHashSet<>();
  private final List<Consumer<Execution>> openers = new ArrayList<>();
  private final Map<String, Operator> subqueries = new LinkedHashMap<>();
  private final Map<QualifiedName, BoundTable> views = new HashMap<>();
  private Volatility volatility = Volatility.IMMUTABLE;

  /** Plans a statement whose queries, at any depth, are resolved by {@code queries}. */
  public Planning(CatalogReader namespace, BiFunction<SqlNode, Scope, BoundTable> queries) {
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

  public CatalogReader namespace() {
    return namespace;
  }

  BoundTable resolve(SqlNode query, Scope scope) {
    return queries.apply(query, scope);
  }

  public Operations operations() {
    return operations;
  }

  public Algebra algebra() {
    return algebra.get();
  }

  /** The views that have been expanded as they are now, so that each is expanded once. */
  public Map<QualifiedName, BoundTable> views() {
    return views;
  }

  public void noteCall(Volatility called) {
    volatility = Comparators.max(volatility, called);
  }
}
