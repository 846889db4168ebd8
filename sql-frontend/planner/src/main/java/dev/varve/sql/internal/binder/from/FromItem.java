package dev.varve.sql.internal.binder.from;

import dev.varve.sql.internal.algebra.Algebra;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.algebra.Meaning;
import dev.varve.sql.internal.binder.restriction.CorrelationRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.OuterScope;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.namespace.Directive;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.operator.Filter;
import dev.varve.sql.internal.operator.Generated;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.Pivot;
import dev.varve.sql.internal.syntax.query.TableFunction;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.query.Unpivot;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Resolves one item of FROM that is not a join: a table, a subquery or a table function. */
final class FromItem {
  private final Scope scope;
  private final Terms terms;
  private final ExpressionBinder toTheLeft;

  /** What Calcite needs in place of no columns at all. */
  static final Field FILLER = new Field("$FILLER", SqlType.NULL);

  FromItem(Scope scope, FromColumns toTheLeft) {
    this.scope = scope;
    this.terms = new Terms(scope);
    this.toTheLeft = new ExpressionBinder(scope, toTheLeft);
  }

  /** The one row that a SELECT without FROM reads. */
  From nothing() {
    return enter(new BoundTable.Sealed(Compiled.of(Generated.ONE_ROW), List.of(FILLER)), List.of());
  }

  From resolve(SqlNode node) {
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
    if (item instanceof SqlCall call && call.getOperator() instanceof Directive.Target target) {
      boolean renamed = alias != null && !alias.name().equals(target.table().last());
      BoundTable table = Tables.target(target.table(), Positions.of(item), scope);
      return enter(table, renamed ? alias : null, List.of(target.table()));
    }
    if (item.isA(SqlKind.QUERY)) {
      return enter(scope.resolve(item), alias, List.of());
    }
    if (item instanceof Pivot pivot) {
      return enter(Pivots.pivot(pivot, scope), alias, List.of());
    }
    if (item instanceof Unpivot unpivot) {
      return enter(Pivots.unpivot(unpivot, scope), alias, List.of());
    }
    scope.checkTrackable("LATERAL or a table function", item);
    OuterScope enclosure = toTheLeft.enclosure();
    Scope inner = scope.within(enclosure);
    From lateral =
        item instanceof TableFunction function
            ? enter(
                TableFunctions.resolve(function.call(), inner),
                alias,
                List.of(function.call().qualifiedName()))
            : enter(inner.resolve(((SqlCall) item).operand(0)), alias, List.of());
    if (enclosure.arguments().isEmpty()) {
      return lateral;
    }
    if (!(item instanceof TableFunction)) {
      CorrelationRestrictions.check(item, enclosure.names());
    }
    BoundExpression mark =
        terms.operation(
            new Meaning.Lateral(enclosure.correlation()),
            Stream.concat(enclosure.arguments().stream(), Stream.of(lateral.anchor())).toList(),
            item,
            (operands, site) -> new Constant.Literal(Value.of(true)));
    return new From(lateral.node(), lateral.columns(), lateral.anchor(), List.of(mark));
  }

  private From table(TableReference reference, @Nullable Alias alias) {
    Tables.Found found = Tables.find(reference, scope);
    TableReference.AsOf asOf = reference.asOf();
    if (asOf == null) {
      return enter(found.table(), alias, found.names());
    }
    Relation.Period period = found.period(asOf.period(), scope);
    BoundExpression time = toTheLeft.rowValue(asOf.time(), "AS OF");
    if (!time.has(BoundExpression.Trait.COLUMN)) {
      // The filter goes below any outer join, as part of the table.
      BoundExpression holds =
          holdsAt(time, period, FromColumns.ofRow(found.table().fields()), asOf.time());
      Compiled rows = found.table().compile(scope.algebra());
      Operator filter = new Filter(rows.operator(), holds.expression(), null);
      Compiled filtered =
          Compiled.of(filter, List.of(rows, BoundExpression.runBy(filter, List.of(holds))));
      return enter(new BoundTable.Sealed(filtered, found.table().fields()), alias, found.names());
    }
    From versions = enter(found.table(), alias, found.names());
    BoundExpression holds = holdsAt(time, period, versions.columns(), asOf.time());
    return new From(versions.node(), versions.columns(), versions.anchor(), List.of(holds));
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

  private From enter(BoundTable table, @Nullable Alias alias, List<QualifiedName> ownNames) {
    return alias == null
        ? enter(table, ownNames)
        : enter(
            alias.site().guard(() -> table.renamed(alias.columns(), alias.name())),
            List.of(QualifiedName.of(alias.name())));
  }

  /** Makes a table known to Calcite, and its columns to the block. */
  private From enter(BoundTable table, List<QualifiedName> names) {
    List<Field> fields = table.fields();
    Algebra.Input input = scope.algebra().input(table.toAlgebra(scope.algebra()), fields);
    List<FromColumns.Attribute> all = new ArrayList<>();
    for (Field field : fields) {
      int index = all.size();
      ColumnRef column = new ColumnRef(index, field.name(), field.type());
      all.add(
          new FromColumns.Attribute(
              field.name(),
              BoundExpression.column(input.column(index, SqlParserPos.ZERO), column)));
    }
    Field last = Util.last(fields);
    boolean endsHidden =
        last.equals(FILLER) || last.equals(Tables.HANDLE) || scope.tracking() != null;
    int visible = all.size() - (endsHidden ? 1 : 0);
    FromColumns.Item item =
        new FromColumns.Item(names, all.subList(0, visible), all.subList(visible, all.size()));
    return new From(input.table(), FromColumns.of(item), all.get(0).term(), List.of());
  }
}
