package dev.varve.sql.internal.binder.scope;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import com.google.common.collect.Range;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.operator.UnionAll;
import dev.varve.sql.internal.operator.ViewChanges;
import dev.varve.sql.internal.timetravel.ChangeInformation;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;

/** Plans a view so that its changes can be derived, as {@link ViewChanges} describes. */
public final class ViewChangePlanner {
  /**
   * A view is expanded anew at each use, so views over views can double the places at each level.
   */
  private static final int MAX_PLACES = 1_000;

  private static final Field ROW_ID = Util.last(TableChanges.METADATA);

  private final Reads.Range range;
  private final Correlation focus = new Correlation();
  private int places;

  public ViewChangePlanner(Reads.Range range) {
    this.range = range;
  }

  /** The id of a block's row, made from those of the rows that it joins. */
  public static FromColumns.Attribute rowId(FromColumns from, Terms terms, SqlNode at) {
    List<BoundExpression> ids =
        from.items().stream().map(item -> item.hidden().get(0).term()).toList();
    return new FromColumns.Attribute(
        ROW_ID.name(), ids.size() == 1 ? ids.get(0) : digest(ids, terms, at));
  }

  private static BoundExpression digest(List<BoundExpression> parts, Terms terms, SqlNode at) {
    return terms.cast(
        terms.call("SHA1", List.of(terms.call("CONCAT", parts, at)), at), ROW_ID.type(), at);
  }

  /** One more place at which the view reads a table. */
  public BoundTable place(Relation.Table table, SourceLocation site, Scope scope) {
    if (places == MAX_PLACES) {
      throw site.locate(
          LIMIT_EXCEEDED.error(
              "Changes cannot be tracked through views that read tables at more than %,d places.",
              MAX_PLACES));
    }
    List<Field> fields = Stream.concat(table.fields().stream(), Stream.of(ROW_ID)).toList();
    Reads.Changes changes = Reads.changes(table.name(), range, site, scope);
    Operator before = changes.scan(fields, TableChanges::before);
    Operator deleted = changes.scan(fields, source -> images(source.records(), "DELETE"));
    Operator inserted = changes.scan(fields, source -> images(source.records(), "INSERT"));
    // Where only inserts count, a row that was there at the start can still find a new partner.
    Operator after =
        range.information() == ChangeInformation.APPEND_ONLY
            ? new UnionAll(fields.size(), List.of(before, inserted))
            : changes.scan(fields, TableChanges::after);
    Operator place = new ViewChanges.Place(focus, places++, before, deleted, inserted, after);
    return new BoundTable.Sealed(new Compiled(place, Set.of(focus), true), fields);
  }

  /** The rows of the records with the given action, each with its row id. */
  private static RowSource images(RowBatch records, String action) {
    int width = records.width() - TableChanges.METADATA.size();
    Column actions = records.column(width);
    RowBatch rows =
        records.keep(
            IntStream.range(0, records.size())
                .filter(row -> action.equals(actions.get(row)))
                .toArray());
    return RowSource.of(
        rows.project(RowNumbers.range(0, width)).beside(rows.project(records.width() - 1)));
  }

  /** The branches of a UNION ALL, with row ids that tell them apart. */
  public List<BoundTable> branches(List<SqlNode> queries, Scope scope) {
    List<Integer> starts = new ArrayList<>();
    List<BoundTable> tables = new ArrayList<>();
    for (SqlNode query : queries) {
      starts.add(places);
      tables.add(scope.resolve(query));
    }
    starts.add(places);
    Range<Integer> all = Range.closedOpen(starts.get(0), places);
    List<BoundTable> branches = new ArrayList<>();
    for (int i = 0; i < tables.size(); i++) {
      Range<Integer> own = Range.closedOpen(starts.get(i), starts.get(i + 1));
      IntPredicate isInOtherBranch = place -> all.contains(place) && !own.contains(place);
      branches.add(branch(tables.get(i), i, isInOtherBranch, queries.get(i), scope));
    }
    return branches;
  }

  private BoundTable branch(
      BoundTable table, int number, IntPredicate isInOtherBranch, SqlNode at, Scope scope) {
    Terms terms = new Terms(scope);
    BoundExpression id = Util.last(FromColumns.ofRow(table.fields()).unqualified()).term();
    List<Expression> columns = new ArrayList<>(table.columns());
    BoundExpression tag = terms.literal(Value.of(number + ":"), at);
    columns.set(columns.size() - 1, digest(List.of(tag, id), terms, at).expression());
    Compiled rows =
        table
            .compile(scope.algebra())
            .then(input -> Project.of(input, columns))
            .then(input -> new ViewChanges.Branch(input, columns.size(), focus, isInOtherBranch));
    return new BoundTable.Sealed(rows, table.fields());
  }

  public Compiled changesOf(Compiled view) {
    return view.then(input -> new ViewChanges(input, focus, places)).filling(focus);
  }
}
