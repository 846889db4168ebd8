package dev.varve.sql.internal.statement.dml.match;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_MERGE;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.logical.TableWrite;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the target rows that several matches of one statement lay claim to. */
final class DuplicateMatches {
  private static final int MAX_SHOWN_ROWS = 5;
  private static final int MAX_SHOWN_COLUMNS = 12;

  private final Plan plan;
  private final RowBatch matches;

  /** The matches that write a row, and for each the number of that row among the written ones. */
  private final int[] claims;

  private final int[] claimed;
  private final RowNumbers firstClaims;
  private final BitSet contested = new BitSet();

  DuplicateMatches(Plan plan, RowBatch matches, int[] claims) {
    this.plan = plan;
    this.matches = matches;
    this.claims = claims;
    Column[] handles = {matches.column(TableWrite.HANDLE).pick(claims)};
    KeyTable rows = new KeyTable(1);
    claimed = rows.addAll(handles, claims.length);
    boolean anyContested = rows.size() < claims.length;
    firstClaims = anyContested ? new RowNumbers(rows.size()) : RowNumbers.wrap(claims);
    for (int i = 0; anyContested && i < claims.length; i++) {
      if (claimed[i] == firstClaims.size()) {
        firstClaims.add(claims[i]);
      } else {
        contested.set(claimed[i]);
      }
    }
  }

  /** For each target row, the first match that claims it. */
  int[] firstClaims() {
    return firstClaims.toArray();
  }

  /** How many target rows have more than one claim. */
  int contestedCount() {
    return contested.cardinality();
  }

  /** Throws if a contested row would be updated, given the clause that each match takes. */
  void checkOnlyDeletesCollide(IntFunction<TableWrite.Clause> clauseOf) {
    IntPredicate updates = row -> clauseOf.apply(row).action() == TableWrite.Action.UPDATE;
    int[] rivals = rivals(updates);
    if (rivals.length > 0) {
      String act = Arrays.stream(rivals).allMatch(updates) ? "update" : "update or delete";
      throw ambiguity(rivals, act).at(clauseOf.apply(rivals[0]).position());
    }
  }

  /** All claims on one contested row of which some claim passes the test; none if none does. */
  private int[] rivals(IntPredicate test) {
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

  /** The error for rivals that would each {@code act} on one row. */
  private SqlError ambiguity(int[] rivals, String act) {
    RowBatch shown = matches.pick(Arrays.copyOf(rivals, Math.min(rivals.length, MAX_SHOWN_ROWS)));
    StringBuilder rows = new StringBuilder();
    for (int row = 0; row < shown.size(); row++) {
      rows.append("\n  ").append(sourceRow(shown, row));
    }
    if (rivals.length > shown.size()) {
      rows.append("\n  and ").append(rivals.length - shown.size()).append(" more");
    }
    return AMBIGUOUS_MERGE.error(
        "%d source rows would %s the same row of %s %s.%s\nKeep one source row per key, for"
            + " example with QUALIFY ROW_NUMBER() OVER (...) = 1.",
        rivals.length, act, plan.write().table().name().last(), targetRow(shown), rows);
  }

  private String sourceRow(RowBatch rows, int row) {
    TableWrite write = plan.write();
    return listed(
        IntStream.range(0, write.sourceWidth())
            .mapToObj(column -> show(rows, row, write.sourceColumn(column)))
            .toList());
  }

  /** The columns that the join reads say best which row it is. */
  private String targetRow(RowBatch rows) {
    List<Integer> joinColumns = plan.write().joinColumns();
    List<Field> fields = plan.write().table().fields();
    return listed(
        IntStream.range(0, fields.size())
            .filter(column -> joinColumns.isEmpty() || joinColumns.contains(column))
            .mapToObj(
                column ->
                    fields.get(column).name()
                        + " = "
                        + show(rows, 0, TableWrite.targetColumn(column)))
            .toList());
  }

  private String show(RowBatch rows, int row, int column) {
    try {
      return new Value(plan.fields().get(column).type(), rows.column(column).get(row)).toString();
    } catch (SqlError e) {
      return "?"; // The statement itself may never read this column, so its failure is not the
      // error.
    }
  }

  private static String listed(List<String> cells) {
    List<String> shown = cells.subList(0, Math.min(cells.size(), MAX_SHOWN_COLUMNS));
    return "(" + String.join(", ", shown) + (shown.size() < cells.size() ? ", ...)" : ")");
  }
}
