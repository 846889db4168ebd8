package dev.varve.sql.internal.plan;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.binder.Binder;
import dev.varve.sql.internal.binder.scope.Planning;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.operator.Explanation;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A compiled query. It holds no table and no session, and any number of threads may run it. */
public final class Plan {
  private final Operator root;
  private final List<Field> fields;
  private final List<Consumer<Execution>> openers;
  private final Map<String, Operator> subqueries;
  private final Set<Relation> relations;
  private final Volatility volatility;

  Plan(Binder.Query query, Planning planning) {
    root = query.root();
    fields = List.copyOf(query.fields());
    openers = List.copyOf(planning.openers());
    subqueries = ImmutableMap.copyOf(planning.subqueries());
    relations = ImmutableSet.copyOf(planning.relations());
    volatility = planning.volatility();
  }

  public List<Field> fields() {
    return fields;
  }

  /** Every table, view and stream that it reads, also through views. */
  public Set<Relation> relations() {
    return relations;
  }

  /** That of the most volatile function that it calls. */
  public Volatility volatility() {
    return volatility;
  }

  /** The operators as an indented tree. */
  public List<String> explain() {
    return Explanation.of(root, subqueries);
  }

  /** The result, with every column worked out. */
  public RowBatch run(Environment environment) {
    return runLazily(environment, null).materialize();
  }

  /**
   * The result, with the select list evaluated only for the cells that are read. They must be read
   * before the statement ends, and each at most once, since one may draw from a sequence.
   *
   * @param target the rows that a write may reach, with their handles, if the query has a target
   */
  public RowBatch runLazily(Environment environment, @Nullable RowSource target) {
    Execution run = new Execution(environment, target);
    openers.forEach(opener -> opener.accept(run));
    return root instanceof Project selectList ? selectList.runLazily(run) : root.run(run);
  }
}
