package dev.varve.sql.internal.physical;

import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.CalciteTypes;
import dev.varve.sql.internal.logical.Dependencies;
import dev.varve.sql.internal.logical.LogicalChangeRecords;
import dev.varve.sql.internal.logical.LogicalChangeScan;
import dev.varve.sql.internal.logical.LogicalFunctionScan;
import dev.varve.sql.internal.logical.LogicalLateralJoin;
import dev.varve.sql.internal.logical.LogicalLimit;
import dev.varve.sql.internal.logical.LogicalRecursion;
import dev.varve.sql.internal.logical.LogicalScan;
import dev.varve.sql.internal.logical.LogicalShared;
import dev.varve.sql.internal.logical.LogicalTuples;
import dev.varve.sql.internal.logical.LogicalWindows;
import dev.varve.sql.internal.logical.LogicalWrite;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.operator.ChangeRecords;
import dev.varve.sql.internal.operator.Distinct;
import dev.varve.sql.internal.operator.Filter;
import dev.varve.sql.internal.operator.Generated;
import dev.varve.sql.internal.operator.Limit;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.operator.Recursion;
import dev.varve.sql.internal.operator.SetComparison;
import dev.varve.sql.internal.operator.Sort;
import dev.varve.sql.internal.operator.Subquery;
import dev.varve.sql.internal.operator.SubqueryUse;
import dev.varve.sql.internal.operator.UnionAll;
import dev.varve.sql.internal.optimizer.Optimizer;
import dev.varve.sql.internal.order.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexUtil;

/**
 * Compiles the logical plans of one statement to operators. What it makes is cached, so it must
 * refer to neither the session nor a node of the logical plan.
 */
final class Compiler {
  private final CatalogReader catalog;
  private final Optimizer optimizer;
  private final ScanCompiler scans = new ScanCompiler(node -> scalars(List.of()).compile(node));
  private final Map<LogicalShared, Compiled> shared = new HashMap<>();
  private final Map<String, Operator> subqueries = new LinkedHashMap<>();

  Compiler(CatalogReader catalog) {
    this.catalog = catalog;
    this.optimizer = new Optimizer(catalog::checkInterrupted);
  }

  ScanCompiler scans() {
    return scans;
  }

  /** The subqueries that stayed calls, by the names under which EXPLAIN shows them. */
  Map<String, Operator> subqueries() {
    return subqueries;
  }

  /** Optimizes a plan and compiles it. */
  Compiled plan(RelNode plan) {
    return compile(optimizer.optimize(plan));
  }

  ExpressionCompiler scalars(List<String> columnNames) {
    return new ExpressionCompiler(columnNames, this::subquery);
  }

  ExpressionCompiler scalars(RelNode input) {
    return scalars(input.getRowType().getFieldNames());
  }

  Compiled compile(RelNode node) {
    catalog.checkInterrupted();
    if (node instanceof LogicalProject project) {
      return project(project);
    } else if (node instanceof LogicalFilter filter) {
      return filter(filter, compile(filter.getInput()));
    } else if (node instanceof LogicalJoin join) {
      return new JoinCompiler(this).compile(join);
    } else if (node instanceof LogicalLateralJoin join) {
      return new JoinCompiler(this).compile(join);
    } else if (node instanceof LogicalAggregate aggregate) {
      return new AggregateCompiler(this).compile(aggregate);
    } else if (node instanceof LogicalWindows windows) {
      return new AggregateCompiler(this).compile(windows);
    } else if (node instanceof LogicalSort sort) {
      return sort(sort);
    } else if (node instanceof LogicalLimit limit) {
      return limit(limit);
    } else if (node instanceof LogicalWrite write) {
      return compile(write.getInput());
    }
    return node.getInputs().isEmpty() ? source(node) : combination(node);
  }

  private Compiled source(RelNode node) {
    if (node instanceof LogicalShared named) {
      if (!shared.containsKey(named)) {
        shared.put(named, compile(named.definition).spooled(named.name));
      }
      return requireNonNull(shared.get(named));
    }
    if (node instanceof LogicalRecursion.PreviousStep step) {
      Correlation previous = step.correlation;
      Operator rows = new Generated("Previous step of " + step.name, 1, run -> run.bound(previous));
      return new Compiled(rows, Dependencies.on(previous));
    }
    ExpressionCompiler scalars = scalars(List.of());
    Operator operator;
    if (node instanceof LogicalTuples tuples) {
      operator = Generated.values(tuples.rows.stream().map(scalars::compileAll).toList());
    } else if (node instanceof LogicalFunctionScan function) {
      LogicalFunctionScan.Body body = function.body;
      List<Expression> arguments = new ArrayList<>(scalars.compileAll(function.arguments));
      operator =
          new Generated(
              "Table function " + function.name,
              function.estimate,
              run -> body.rows(arguments, run));
    } else if (node instanceof LogicalChangeScan changes) {
      operator = scans.compile(changes);
    } else {
      operator = scans.compile((LogicalScan) node);
    }
    return new Compiled(operator, scalars.dependencies());
  }

  /** A node that combines its inputs and evaluates no expression. */
  private Compiled combination(RelNode node) {
    List<Compiled> inputs = node.getInputs().stream().map(this::compile).toList();
    List<Operator> parts = inputs.stream().map(Compiled::operator).toList();
    Dependencies all =
        inputs.stream().map(Compiled::dependencies).reduce(Dependencies.NONE, Dependencies::plus);
    if (node instanceof LogicalUnion union) {
      Operator rows = new UnionAll(Algebra.width(union), parts);
      return new Compiled(union.all ? rows : new Distinct(rows), all);
    } else if (node instanceof LogicalRecursion cte) {
      Operator rows = new Recursion(cte.name, parts.get(0), cte.previous, parts.get(1), cte.site);
      return new Compiled(rows, all.filling(cte.previous));
    } else if (node instanceof LogicalChangeRecords) {
      return new Compiled(new ChangeRecords(parts.get(0), parts.get(1)), all);
    }
    SetComparison.Kind kind = SetComparison.Kind.valueOf(((SetOp) node).kind.name());
    return new Compiled(new SetComparison(kind, parts.get(0), parts.get(1)), all);
  }

  Compiled filter(LogicalFilter filter, Compiled input) {
    ExpressionCompiler scalars = scalars(filter.getInput());
    List<Expression> terms = scalars.compileAll(RelOptUtil.conjunctions(filter.getCondition()));
    OuterSearch search = OuterSearch.of(filter, input, this);
    return scalars.operator(
        input,
        rows ->
            new Filter(
                search == null ? rows : search.over(rows),
                Junction.and(terms),
                FilterKeys.of(terms)));
  }

  private Compiled project(LogicalProject project) {
    return project(project, compile(project.getInput()));
  }

  Compiled project(LogicalProject project, Compiled input) {
    ExpressionCompiler scalars = scalars(project.getInput());
    if (RexUtil.isIdentity(project.getProjects(), project.getInput().getRowType())) {
      return input;
    }
    List<Expression> values = scalars.compileAll(project.getProjects());
    boolean repeatable = scalars.dependencies().repeatable();
    return scalars.operator(
        input, rows -> repeatable ? Project.of(rows, values) : Project.eager(rows, values));
  }

  private Compiled sort(LogicalSort sort) {
    ExpressionCompiler scalars = scalars(sort);
    List<SortKey> keys = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      Expression column = scalars.compile(Algebra.column(sort, key.getFieldIndex()));
      keys.add(new SortKey(column, Algebra.directionOf(key)));
    }
    return compile(sort.getInput()).then(rows -> new Sort(rows, keys));
  }

  private Compiled limit(LogicalLimit limit) {
    Compiled input = compile(limit.getInput());
    ExpressionCompiler scalars = scalars(List.of());
    Expression count = scalars.compile(limit.count);
    Expression offset = scalars.compile(limit.offset);
    if (count instanceof Constant.Literal literal && Objects.equals(literal.value().cell(), 0L)) {
      // LIMIT 0 is how a query depends on tables, or shows its columns, without running.
      int width = Algebra.width(limit);
      return new Compiled(
          new Generated("No rows", 0, run -> RowBatch.empty(width)), Dependencies.NONE);
    }
    return scalars.operator(input, rows -> new Limit(rows, count, offset, limit.site));
  }

  private Expression subquery(Operation.Query query, List<Expression> operands) {
    Operator plan = subqueries.get(query.name());
    if (plan == null) {
      Compiled compiled = plan(query.plan());
      plan = (query.outerValues() == 0 ? compiled.spooled("Once") : compiled).operator();
      subqueries.put(query.name(), plan);
    }
    Expression call =
        new Subquery(
            query.name(),
            useOf(query),
            plan,
            query.correlation(),
            operands.subList(0, query.outerValues()),
            operands.subList(query.outerValues(), operands.size()),
            query.dependencies().correlations(),
            query.site());
    return Operations.isVolatile(query) ? call : Constant.folded(call, operands);
  }

  private static SubqueryUse useOf(Operation.Query query) {
    return switch (query.use()) {
      case SCALAR -> new SubqueryUse.Scalar(query.type());
      case EXISTS -> new SubqueryUse.Exists();
      case ANY ->
          query.test() == Comparison.Test.EQUAL
              ? new SubqueryUse.In()
              : new SubqueryUse.Any(
                  requireNonNull(query.test()),
                  CalciteTypes.typeOf(Algebra.column(query.plan(), 0)));
    };
  }
}
