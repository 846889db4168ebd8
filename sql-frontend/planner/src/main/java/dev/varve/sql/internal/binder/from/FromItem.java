package dev.varve.sql.internal.binder.from;

import dev.varve.sql.internal.binder.restriction.CorrelationRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.OuterScope;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.query.Pivot;
import dev.varve.sql.internal.syntax.query.TableFunction;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.query.TableSample;
import dev.varve.sql.internal.syntax.query.Unpivot;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Resolves one item of FROM that is not a join: a table, a subquery or a table function. */
final class FromItem {
  /** The hidden column of a table that has no other. */
  static final Field FILLER = new Field("$FILLER", SqlType.NULL);

  private final Scope scope;
  private final Terms terms;
  private final ExpressionBinder toTheLeft;
  private @Nullable OuterScope lateral;
  private @Nullable Function<FromColumns, BoundExpression> condition;

  FromItem(Scope scope, FromColumns toTheLeft) {
    this.scope = scope;
    this.terms = new Terms(scope);
    this.toTheLeft = new ExpressionBinder(scope, toTheLeft);
  }

  /** The values that a lateral item reads from the tables to its left, or null if it reads none. */
  @Nullable OuterScope lateral() {
    return lateral;
  }

  /**
   * The extra join conditions that the item needs, as for AS OF, given the item's columns in the
   * join.
   */
  List<BoundExpression> conditions(FromColumns own) {
    return condition == null ? List.of() : List.of(condition.apply(own));
  }

  From resolve(SqlNode node) {
    if (node instanceof TableSample sample) {
      return new Sampling(sample, scope).draw(resolve(sample.source()));
    }
    if (node.getKind() != SqlKind.AS) {
      return resolve(node, null);
    }
    List<SqlNode> operands = ((SqlCall) node).getOperandList();
    List<String> names =
        operands.stream().skip(1).map(name -> ((SqlIdentifier) name).getSimple()).toList();
    return resolve(
        operands.get(0), new Alias(names.get(0), names.subList(1, names.size()), scope.site(node)));
  }

  private record Alias(String name, List<String> columns, SourceLocation site) {}

  private From resolve(SqlNode item, @Nullable Alias alias) {
    if (item instanceof TableReference reference) {
      return table(reference, alias);
    }
    if (item.isA(SqlKind.QUERY)) {
      return enter(scope.resolve(item), alias, List.of());
    }
    if (item instanceof Pivot pivot) {
      return enter(Pivots.pivot(PivotHeadings.listed(pivot, scope), scope), alias, List.of());
    }
    if (item instanceof Unpivot unpivot) {
      return enter(Pivots.unpivot(unpivot, scope), alias, List.of());
    }
    OuterScope enclosure = toTheLeft.enclosure();
    Scope inner = scope.within(enclosure);
    From from;
    if (item instanceof TableFunction function) {
      BoundTable rows = TableFunctions.resolve(function.call(), inner);
      from = enter(rows, alias, List.of(function.call().qualifiedName()), hidden(function, rows));
    } else {
      from = enter(inner.resolve(((SqlCall) item).operand(0)), alias, List.of());
      CorrelationRestrictions.check(item, enclosure.names(), scope);
    }
    lateral = enclosure.arguments().isEmpty() ? null : enclosure;
    return from;
  }

  private From table(TableReference reference, @Nullable Alias alias) {
    Tables.Found found = Tables.find(reference, scope);
    From versions = enter(found.table(), alias, found.names());
    TableReference.AsOf asOf = reference.asOf();
    if (asOf == null) {
      return versions;
    }
    Relation.Period period = found.period(asOf.period(), scope);
    BoundExpression time = toTheLeft.rowValue(asOf.time(), "AS OF");
    if (time.has(BoundExpression.Trait.COLUMN)) {
      condition = own -> holdsAt(time, period, own, asOf.time());
      return versions;
    }
    // The filter goes below any outer join, as part of the table.
    RexNode holds = holdsAt(time, period, versions.columns(), asOf.time()).node();
    return new From(Algebra.filter(versions.rows(), List.of(holds)), versions.columns());
  }

  /** Whether a version's period holds a time. An open end holds any, even one past its sentinel. */
  private BoundExpression holdsAt(
      BoundExpression time, Relation.Period period, FromColumns columns, SqlNode at) {
    BoundExpression from = columns.unqualified().get(period.from()).term();
    BoundExpression to = columns.unqualified().get(period.to()).term();
    BoundExpression beforeEnd = time;
    if (period.openEnd() != null) {
      // Capping the time leaves the end a plain column, by which a history can be searched.
      Value last = new Value(to.type(), (Long) period.openEnd() - 1);
      beforeEnd = terms.call("LEAST", List.of(time, terms.literal(last, at)), at);
    }
    BoundExpression notEnded =
        terms.or(
            List.of(terms.compare(Comparison.Test.LESS, beforeEnd, to, at), terms.isNull(to, at)),
            at);
    return terms.and(
        List.of(terms.compare(Comparison.Test.LESS_OR_EQUAL, from, time, at), notEnded), at);
  }

  /** Of a stage's columns, {@code *} gives only the one variant of a format other than CSV. */
  private static int hidden(TableFunction function, BoundTable rows) {
    if (!function.call().name().equals(Staging.SCAN)) {
      return fillers(rows);
    }
    return rows.fields().size() - (rows.fields().get(0).type().isSemiStructured() ? 1 : 0);
  }

  private static int fillers(BoundTable table) {
    return Util.last(table.fields()).equals(FILLER) ? 1 : 0;
  }

  private static From enter(BoundTable table, @Nullable Alias alias, List<QualifiedName> ownNames) {
    return enter(table, alias, ownNames, fillers(table));
  }

  private static From enter(
      BoundTable table, @Nullable Alias alias, List<QualifiedName> ownNames, int hidden) {
    List<Field> fields =
        alias == null
            ? table.fields()
            : alias.site().guard(() -> table.renamed(alias.columns(), alias.name())).fields();
    List<QualifiedName> names = alias == null ? ownNames : List.of(QualifiedName.of(alias.name()));
    return new From(table.rows(), FromColumns.of(names, fields, hidden));
  }
}
