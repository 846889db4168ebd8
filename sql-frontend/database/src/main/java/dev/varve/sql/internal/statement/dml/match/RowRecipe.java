package dev.varve.sql.internal.statement.dml.match;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.statement.dml.table.Assignment;
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.Positions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;

/** How a SET list or an INSERT clause makes whole target rows out of a {@link MatchQuery}'s. */
final class RowRecipe {
  private final MatchQuery query;

  /** For each of the target's columns, its cells for some matches. */
  private final List<Function<RowBatch, Column>> columns = new ArrayList<>();

  private boolean exact;

  private RowRecipe(MatchQuery query) {
    this.query = query;
  }

  /** Rows that keep their values, except for those that are then assigned. */
  static RowRecipe ofUpdate(MatchQuery query) {
    RowRecipe recipe = new RowRecipe(query);
    for (int index = 0; index < query.target().columns().size(); index++) {
      int column = query.targetColumn(index);
      recipe.columns.add(matches -> matches.column(column));
    }
    return recipe;
  }

  /** Rows of defaults, except for the values that are then assigned. */
  static RowRecipe ofInsert(MatchQuery query) {
    RowRecipe recipe = new RowRecipe(query);
    for (int index = 0; index < query.target().columns().size(); index++) {
      recipe.columns.add(recipe.defaults(index));
    }
    return recipe;
  }

  /** Gives the columns at {@code indexes} the query's values, starting with {@code firstValue}. */
  RowRecipe assign(int[] indexes, List<SqlNode> values, int firstValue) {
    for (int i = 0; i < indexes.length; i++) {
      SqlNode value = values.get(i);
      columns.set(
          indexes[i],
          Nodes.isDefault(value)
              ? defaults(indexes[i])
              : cast(MatchQuery.valueColumn(firstValue + i), indexes[i], Positions.of(value)));
    }
    return this;
  }

  /** Makes it an error to lose any part of an assigned value, as Varve's own statements do. */
  void refuseLosses() {
    exact = true;
  }

  /** Gives every column the source's column of the same name. */
  RowRecipe assignAllByName(Position position) {
    WriteTarget target = query.target();
    int[] source = query.sourceColumns();
    List<String> offered = Lists.transform(Ints.asList(source), c -> query.field(c).name());
    List<String> needed = Lists.transform(target.columns(), TableColumn::name);
    if (offered.size() != needed.size() || !Set.copyOf(offered).equals(Set.copyOf(needed))) {
      throw INVALID_QUERY
          .error(
              "ALL BY NAME needs the same columns on both sides, but %s has (%s) and the source"
                  + " has (%s).",
              target.table, String.join(", ", needed), String.join(", ", offered))
          .at(position);
    }
    for (int index = 0; index < needed.size(); index++) {
      columns.set(index, cast(source[offered.indexOf(needed.get(index))], index, position));
    }
    return this;
  }

  RowBatch make(RowBatch matches) {
    if (matches.isEmpty()) {
      return RowBatch.empty(columns.size());
    }
    Column[] cells = new Column[columns.size()];
    Arrays.setAll(cells, index -> columns.get(index).apply(matches));
    return RowBatch.of(matches.size(), cells);
  }

  private Function<RowBatch, Column> defaults(int index) {
    return matches -> query.target().writer.defaults(index, matches.size());
  }

  private Function<RowBatch, Column> cast(int column, int index, Position position) {
    WriteTarget target = query.target();
    Assignment assignment = target.assignment(query.field(column).type(), index, position);
    return matches ->
        exact
            ? assignment.applyExactly(matches.column(column), target.context.settings())
            : assignment.apply(matches.column(column), target.context.settings());
  }
}
