package dev.varve.sql.internal.statement.dml.match;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_MERGE;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Finds the target rows that several matches of one statement lay claim to. */
final class DuplicateMatches {
  private static final int MAX_SHOWN_ROWS = 5;
  private static final int MAX_SHOWN_COLUMNS = 12;

  private final RowBatch matches;

  /** The matches that write a row, and for each the number of that row among the written ones. */
  private final int[] claims;

  private final int[] claimed;
  private final RowNumbers firstClaims = new RowNumbers();
  private final BitSet contested = new BitSet();

  DuplicateMatches(RowBatch matches, int[] claims) {
    this.matches = matches;
    this.claims = claims;
    Column[] handles = {MatchQuery.handles(matches).pick(claims)};
    claimed = new KeyTable(1).addAll(handles, claims.length);
    for (int i = 0; i < claims.length; i++) {
      if (claimed[i] == firstClaims.size()) {
        firstClaims.add(claims[i]);
      } else {
        contested.set(claimed[i]);
      }
    }
  }

  static DuplicateMatches ofAll(RowBatch matches) {
    return new DuplicateMatches(matches, RowNumbers.range(0, matches.size()));
  }

  /** For each target row, the first match that claims it. */
  int[] firstClaims() {
    return firstClaims.toArray();
  }

  /** How many target rows have more than one claim. */
  int contestedCount() {
    return contested.cardinality();
  }

  /** All claims on one contested row of which some claim passes the test; none if none does. */
  int[] rivals(IntPredicate test) {
    for (int i = 0; i < claims.length; i++) {
      int row = claimed[i];
      if (contested.get(row) && test.test(claims[i])) {
        return IntStream.range(0, claims.length)
            .filter(other -> claimed[other] == row)
            .map(other -> claims[other])
            .toArray();
      }
    }
    return new int[0];
  }

  /**
   * The error for rivals that would each {@code act} on one row.
   *
   * @param condition the join's condition, whose columns say best which row that is
   */
  SqlError ambiguity(MatchQuery query, int[] rivals, String act, @Nullable SqlNode condition) {
    RowBatch shown = matches.pick(Arrays.copyOf(rivals, Math.min(rivals.length, MAX_SHOWN_ROWS)));
    StringBuilder rows = new StringBuilder();
    for (int row = 0; row < shown.size(); row++) {
      rows.append("\n  ").append(sourceRow(query, shown, row));
    }
    if (rivals.length > shown.size()) {
      rows.append("\n  and ").append(rivals.length - shown.size()).append(" more");
    }
    return AMBIGUOUS_MERGE.error(
        "%d source rows would %s the same row of %s %s.%s\nKeep one source row per key, for"
            + " example with QUALIFY ROW_NUMBER() OVER (...) = 1.",
        rivals.length,
        act,
        query.target().table.name().last(),
        targetRow(query, shown, condition),
        rows);
  }

  private static String sourceRow(MatchQuery query, RowBatch rows, int row) {
    return listed(
        Lists.transform(Ints.asList(query.sourceColumns()), c -> show(query, rows, row, c)));
  }

  private static String targetRow(MatchQuery query, RowBatch rows, @Nullable SqlNode condition) {
    WriteTarget target = query.target();
    Set<String> named = new HashSet<>();
    if (condition != null) {
      for (SqlIdentifier column : Nodes.columnsIn(condition)) {
        int last = column.names.size() - 1;
        if (last == 0 || target.isNamedBy(column.names.subList(0, last))) {
          named.add(column.names.get(last));
        }
      }
    }
    List<String> names = Lists.transform(target.columns(), TableColumn::name);
    named.retainAll(names);
    List<String> cells = new ArrayList<>();
    for (int index = 0; index < names.size(); index++) {
      if (named.isEmpty() || named.contains(names.get(index))) {
        cells.add(names.get(index) + " = " + show(query, rows, 0, query.targetColumn(index)));
      }
    }
    return listed(cells);
  }

  private static String show(MatchQuery query, RowBatch rows, int row, int column) {
    try {
      return new Value(query.field(column).type(), rows.column(column).get(row)).toString();
    } catch (SqlError e) {
      return "?"; // The statement itself may never read this column, so its failure is no news.
    }
  }

  private static String listed(List<String> cells) {
    List<String> shown = cells.subList(0, Math.min(cells.size(), MAX_SHOWN_COLUMNS));
    return "(" + String.join(", ", shown) + (shown.size() < cells.size() ? ", ...)" : ")");
  }
}
