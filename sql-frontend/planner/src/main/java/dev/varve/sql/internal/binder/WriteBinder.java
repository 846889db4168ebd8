package dev.varve.sql.internal.binder;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.from.Derivations;
import dev.varve.sql.internal.binder.from.From;
import dev.varve.sql.internal.binder.from.JoinBinder;
import dev.varve.sql.internal.binder.from.Tables;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.LogicalScan;
import dev.varve.sql.internal.logical.LogicalWrite;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.logical.TableWrite;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.MergeClause;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Resolves INSERT, UPDATE, DELETE and MERGE to a {@link LogicalWrite} over one query. */
final class WriteBinder {
  private final Scope scope;
  private final Terms terms;
  private final Relation.Table table;
  private final TargetColumns columns;
  private final From target;

  /** The table's name in the text, where errors without a position of their own are reported. */
  private final SqlNode name;

  /** The columns of the write's input, as {@link TableWrite} lays them out. */
  private final List<FromColumns.Attribute> input = new ArrayList<>();

  private final List<TableWrite.Clause> clauses = new ArrayList<>();
  private List<FromColumns.Attribute> source = List.of();

  /** The target's columns as the statement reads them. */
  private List<FromColumns.Attribute> seen = List.of();

  private WriteBinder(ObjectName written, @Nullable Name alias, Scope scope) {
    QualifiedName qualified = scope.nameOf(written);
    this.scope = scope;
    this.terms = new Terms(scope);
    this.name = TableReference.of(written);
    this.table = (Relation.Table) Tables.lookUp(qualified, written.position(), scope);
    this.columns = TargetColumns.of(table);
    List<QualifiedName> names =
        alias == null || alias.text().equals(qualified.last())
            ? List.of(qualified, table.name())
            : List.of(QualifiedName.of(alias.text()));
    List<Field> fields =
        Stream.concat(table.fields().stream(), Stream.of(LogicalScan.HANDLE)).toList();
    BoundTable stored =
        new BoundTable(LogicalScan.target(scope.cluster(), table, scope.site(name)), fields);
    BoundTable seen =
        Derivations.apply(
            stored, table.derivations(), table.fields().size(), written.position(), scope);
    this.target =
        new From(
            seen.rows(),
            FromColumns.of(names, seen.fields(), seen.fields().size() - table.fields().size()));
  }

  static BoundTable bind(Dml statement, Scope scope) {
    if (statement instanceof Dml.Merge merge) {
      return new WriteBinder(merge.table(), merge.alias(), scope).merge(merge);
    } else if (statement instanceof Dml.Update update) {
      return new WriteBinder(update.table(), update.alias(), scope).update(update);
    } else if (statement instanceof Dml.Delete delete) {
      return new WriteBinder(delete.table(), delete.alias(), scope)
          .delete(delete.using(), delete.where());
    }
    Dml.Insert insert = (Dml.Insert) statement;
    return new WriteBinder(insert.table(), null, using(insert.deleting(), scope)).insert(insert);
  }

  static BoundTable deleting(ObjectName table, Dml.Deleting clause, Scope scope) {
    return new WriteBinder(table, clause.alias(), using(clause, scope))
        .delete(null, clause.condition());
  }

  /** The scope in which the relation that a DELETING clause's USING defines can be named. */
  private static Scope using(Dml.@Nullable Deleting clause, Scope scope) {
    if (clause == null || clause.using() == null || clause.usingAlias() == null) {
      return scope;
    }
    BoundTable rows = scope.resolve(clause.using()).shared("CTE " + clause.usingAlias().text());
    // The deletion and the insertion each run it, and must get the same rows.
    if (scope.planning().volatility() == Volatility.VOLATILE) {
      throw scope.error(
          clause.using(),
          NOT_SUPPORTED.error(
              "A USING query with a sequence or a random function is not supported."));
    }
    return scope.withCte(clause.usingAlias().text(), () -> rows);
  }

  private BoundTable insert(Dml.Insert statement) {
    BoundTable query = scope.resolve(statement.query());
    Position position = Positions.of(statement.query());
    int[] indexes = columns.inserted(statement.columns(), query.fields().size(), position);
    List<TableWrite.ColumnValue> values =
        IntStream.range(0, indexes.length)
            .mapToObj(i -> new TableWrite.ColumnValue(indexes[i], i, position))
            .toList();
    TableWrite write =
        new TableWrite(
            statement.overwrite() ? TableWrite.Kind.OVERWRITE : TableWrite.Kind.INSERT,
            table,
            List.of(new TableWrite.Clause(TableWrite.Action.INSERT, values, position)),
            0,
            List.of());
    return new BoundTable(new LogicalWrite(query.rows(), write), query.fields());
  }

  private BoundTable update(Dml.Update statement) {
    From rows = besideTarget(statement.from());
    ExpressionBinder expressions = new ExpressionBinder(scope, rows.columns());
    addUpdate(statement.assignments(), expressions, Positions.of(name));
    return where(TableWrite.Kind.UPDATE, rows, statement.where());
  }

  private BoundTable delete(@Nullable SqlNode using, @Nullable SqlNode where) {
    From rows = besideTarget(using);
    clauses.add(new TableWrite.Clause(TableWrite.Action.DELETE, List.of(), Positions.of(name)));
    return where(TableWrite.Kind.DELETE, rows, where);
  }

  /** The target with the tables of an UPDATE's FROM or a DELETE's USING. */
  private From besideTarget(@Nullable SqlNode from) {
    From rows = from == null ? target : new JoinBinder(List.of(), scope).product(target, from);
    List<FromColumns.Attribute> all = rows.columns().unqualified();
    start(rows.columns().items().get(0), all.subList(table.fields().size(), all.size()));
    return rows;
  }

  private BoundTable where(TableWrite.Kind kind, From from, @Nullable SqlNode where) {
    List<RexNode> conditions =
        BoundExpression.nodes(
            new ExpressionBinder(scope, from.columns()).rowConditions(where, "WHERE"));
    return finish(kind, Algebra.filter(from.rows(), conditions), conditions);
  }

  private BoundTable merge(Dml.Merge statement) {
    JoinBinder joins = new JoinBinder(List.of(), scope);
    From from = joins.resolve(statement.source());
    boolean inserts = !statement.clauses().stream().allMatch(MergeClause::matched);
    From rows =
        joins.join(inserts ? JoinRelType.LEFT : JoinRelType.INNER, from, target, statement.on());
    start(Util.last(rows.columns().items()), from.columns().unqualified());
    ExpressionBinder matched = new ExpressionBinder(scope, rows.columns());
    // An unmatched row has no target row, so its expressions see the source alone.
    ExpressionBinder unmatched = new ExpressionBinder(scope, from.columns());
    BoundExpression taken =
        terms.choice(
            List.of(
                terms.isNull(input.get(TableWrite.HANDLE).term(), name),
                firstFitting(statement.clauses(), false, unmatched),
                firstFitting(statement.clauses(), true, matched)),
            name);
    input.set(TableWrite.CLAUSE, new FromColumns.Attribute("$CLAUSE", taken));
    for (MergeClause clause : statement.clauses()) {
      add(clause, clause.matched() ? matched : unmatched);
    }
    return finish(TableWrite.Kind.MERGE, rows.rows(), Algebra.expressionsOf(rows.rows()));
  }

  /** The number of the first clause of a kind whose condition holds, or null. */
  private BoundExpression firstFitting(
      List<MergeClause> all, boolean matched, ExpressionBinder expressions) {
    List<BoundExpression> operands = new ArrayList<>();
    BoundExpression otherwise = terms.literal(Value.NULL, name);
    for (int number = 0; number < all.size(); number++) {
      if (all.get(number).matched() != matched) {
        continue;
      }
      SqlNode condition = all.get(number).condition();
      BoundExpression result = terms.literal(Value.of(number), name);
      if (condition == null) {
        otherwise = result;
      } else {
        operands.add(terms.condition(expressions.rowValue(condition, "WHEN"), condition));
        operands.add(result);
      }
    }
    operands.add(otherwise);
    return operands.size() == 1 ? otherwise : terms.choice(operands, name);
  }

  private void add(MergeClause clause, ExpressionBinder expressions) {
    Position position = clause.position();
    if (clause instanceof MergeClause.Update update) {
      addUpdate(update.assignments(), expressions, position);
    } else if (clause instanceof MergeClause.Insert insert) {
      int[] indexes = columns.inserted(insert.columns(), insert.values().size(), position);
      List<TableWrite.ColumnValue> values = values(indexes, insert.values(), expressions, "VALUES");
      clauses.add(new TableWrite.Clause(TableWrite.Action.INSERT, values, position));
    } else if (clause instanceof MergeClause.Delete) {
      clauses.add(new TableWrite.Clause(TableWrite.Action.DELETE, List.of(), position));
    } else {
      TableWrite.Action action =
          clause.matched() ? TableWrite.Action.UPDATE : TableWrite.Action.INSERT;
      clauses.add(new TableWrite.Clause(action, allByName(position), position));
    }
  }

  private void addUpdate(
      List<Dml.Assignment> assignments, ExpressionBinder expressions, Position position) {
    for (Dml.Assignment assignment : assignments) {
      List<String> qualifier = assignment.qualifier();
      if (target.columns().under(qualifier) == null && !table.name().endsWith(qualifier)) {
        throw UNKNOWN_COLUMN
            .error(
                "SET can assign columns of %s only, not of %s.",
                target.columns().items().get(0).names().get(0).last(), new QualifiedName(qualifier))
            .at(assignment.column().position());
      }
    }
    int[] indexes = columns.indexesOf(Lists.transform(assignments, Dml.Assignment::column));
    List<SqlNode> values = Lists.transform(assignments, Dml.Assignment::value);
    clauses.add(
        new TableWrite.Clause(
            TableWrite.Action.UPDATE, values(indexes, values, expressions, "SET"), position));
  }

  /** Adds the values to the input, as those of the columns at {@code indexes}. */
  private List<TableWrite.ColumnValue> values(
      int[] indexes, List<SqlNode> nodes, ExpressionBinder expressions, String clause) {
    List<TableWrite.ColumnValue> values = new ArrayList<>();
    for (SqlNode node : nodes) {
      int column = indexes[values.size()];
      int place = TableWrite.ColumnValue.DEFAULT;
      if (node.getKind() != SqlKind.DEFAULT) {
        place = input.size();
        input.add(new FromColumns.Attribute("$" + (place + 1), expressions.rowValue(node, clause)));
      }
      values.add(new TableWrite.ColumnValue(column, place, Positions.of(node)));
    }
    return values;
  }

  /** For every column of the target, the source's column of the same name. */
  private List<TableWrite.ColumnValue> allByName(Position position) {
    List<String> offered = Lists.transform(source, FromColumns.Attribute::name);
    List<String> needed = columns.stored();
    if (offered.size() != needed.size() || !Set.copyOf(offered).equals(Set.copyOf(needed))) {
      throw INVALID_QUERY
          .error(
              "ALL BY NAME needs the same columns on both sides, but table %s has (%s) and the"
                  + " source has (%s).",
              table.name(), String.join(", ", needed), String.join(", ", offered))
          .at(position);
    }
    int[] indexes = columns.indexesOf(Lists.transform(offered, text -> new Name(text, position)));
    int first = TableWrite.targetColumn(table.fields().size());
    return IntStream.range(0, indexes.length)
        .mapToObj(i -> new TableWrite.ColumnValue(indexes[i], first + i, position))
        .toList();
  }

  /**
   * Adds the input's leading columns, which come before the values. All rows take the first clause.
   */
  private void start(FromColumns.Item target, List<FromColumns.Attribute> source) {
    this.source = source;
    this.seen = target.columns();
    input.add(target.hidden().get(0));
    input.add(new FromColumns.Attribute("$CLAUSE", terms.literal(Value.of(0), name)));
    // What an update leaves alone keeps its stored value, whatever a mask shows.
    List<FromColumns.Attribute> stored = target.hidden().subList(1, target.hidden().size());
    input.addAll(stored.isEmpty() ? target.columns() : stored);
    input.addAll(source);
  }

  private BoundTable finish(TableWrite.Kind kind, RelNode rows, List<RexNode> conditions) {
    List<RexNode> values = Lists.transform(input, column -> column.term().node());
    ImmutableBitSet read = RelOptUtil.InputFinder.bits(conditions, null);
    List<Integer> joinColumns =
        IntStream.range(0, table.fields().size())
            .filter(i -> read.get(((RexInputRef) seen.get(i).term().node()).getIndex()))
            .boxed()
            .toList();
    TableWrite write =
        new TableWrite(kind, table, List.copyOf(clauses), source.size(), joinColumns);
    RelNode matches =
        Algebra.project(rows, values, Lists.transform(input, FromColumns.Attribute::name));
    return new BoundTable(
        new LogicalWrite(matches, write),
        input.stream().map(column -> new Field(column.name(), column.term().type())).toList());
  }
}
