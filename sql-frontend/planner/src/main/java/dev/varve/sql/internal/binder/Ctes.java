package dev.varve.sql.internal.binder;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import com.google.common.base.Suppliers;
import dev.varve.sql.internal.binder.restriction.RecursionRestrictions;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.logical.Dependencies;
import dev.varve.sql.internal.logical.LogicalRecursion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Resolves common table expressions. Each is planned when it is first named, and once, however
 * often it is read.
 */
final class Ctes {
  /** A recursive step may widen the column types, so it is bound again until they stop changing. */
  private static final int MAX_TYPING_ROUNDS = 3;

  private final SqlWithItem item;
  private final String name;
  private final Scope scope;

  private Ctes(SqlWithItem item, Scope scope) {
    this.item = item;
    this.name = item.name.getSimple();
    this.scope = scope;
  }

  /** The scope in which the body of a WITH is read. */
  static Scope define(SqlWith with, Scope outer) {
    Scope scope = outer;
    Set<String> names = new HashSet<>();
    for (SqlNode item : with.withList) {
      Ctes cte = new Ctes((SqlWithItem) item, scope);
      if (!names.add(cte.name)) {
        throw outer.error(item, INVALID_QUERY.error("The WITH clause defines %s twice.", cte.name));
      }
      scope = scope.withCte(cte.name, Suppliers.memoize(cte::shared));
    }
    return scope;
  }

  private BoundTable plain() {
    boolean recursive = item.recursive.booleanValue() && item.query.isA(SqlKind.SET_QUERY);
    return named(
        QueryBinder.resolve(
            item.query, recursive ? scope.withCte(name, this::refuseRecursion) : scope));
  }

  private BoundTable refuseRecursion() {
    throw scope.error(
        item, INVALID_QUERY.error("The CTE %s can read itself only after a UNION ALL.", name));
  }

  private BoundTable shared() {
    BoundTable table =
        item.query instanceof SqlCall union
                && union.getOperator().equals(SqlStdOperatorTable.UNION_ALL)
            ? perhapsRecursive(ExpressionBinder.chain(union))
            : plain();
    return table.shared("CTE " + name);
  }

  private BoundTable named(BoundTable table) {
    List<String> names =
        item.columnList == null ? List.of() : SqlIdentifier.simpleNames(item.columnList);
    return scope.site(item).guard(() -> table.renamed(names, name));
  }

  /** A branch after the first may read the CTE itself, with or without the word RECURSIVE. */
  private BoundTable perhapsRecursive(List<SqlNode> queries) {
    BoundTable first = named(QueryBinder.resolve(queries.get(0), scope));
    SourceLocation site = scope.site(item);
    List<Field> fields = widened(first.fields());
    for (int round = 1; ; round++) {
      Correlation previous = new Correlation();
      BoundTable self =
          new BoundTable(
              new LogicalRecursion.PreviousStep(scope.cluster(), fields, name, previous), fields);
      Scope inner = scope.withCte(name, () -> self);
      List<BoundTable> anchors = new ArrayList<>(List.of(first));
      List<BoundTable> steps = new ArrayList<>();
      for (SqlNode query : queries.subList(1, queries.size())) {
        BoundTable branch = QueryBinder.resolve(query, inner);
        boolean isStep = Dependencies.of(branch.rows()).correlations().contains(previous);
        if (isStep) {
          RecursionRestrictions.checkStep(query, name);
        }
        (isStep ? steps : anchors).add(branch);
      }
      if (steps.isEmpty()) {
        return SetOperationBinder.unionAll(anchors, item.query, scope);
      }
      List<BoundTable> all =
          Stream.of(List.of(self), anchors, steps).flatMap(List::stream).toList();
      List<Field> common = widened(SetOperationBinder.commonFields(all, site));
      if (common.equals(fields) || round == MAX_TYPING_ROUNDS) {
        RelNode anchor = union(anchors, self.types());
        RelNode step = union(steps, self.types());
        return new BoundTable(new LogicalRecursion(name, anchor, previous, step, site), fields);
      }
      fields = common;
    }
  }

  private RelNode union(List<BoundTable> branches, List<SqlType> types) {
    return SetOperationBinder.unionAll(branches, item.query, scope)
        .castTo(types, new Terms(scope), item);
  }

  private static List<Field> widened(List<Field> fields) {
    return fields.stream().map(field -> new Field(field.name(), field.type().widened())).toList();
  }
}
