package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.error.Position;
import java.util.List;

/**
 * What a {@link LogicalWrite} does with the rows of its input.
 *
 * <p>The input of an INSERT is its query. That of the other statements has a row for each match of
 * a source row with a target row, and for a MERGE that inserts, for each source row without one:
 *
 * <pre>handle, clause, the target's columns, the source's columns, the clauses' values</pre>
 *
 * <p>A value is evaluated only for the rows that take its clause.
 *
 * @param joinColumns the target's columns that the statement's condition reads
 */
public record TableWrite(
    Kind kind,
    Relation.Table table,
    List<Clause> clauses,
    int sourceWidth,
    List<Integer> joinColumns) {
  /** The input column with the target row's handle, which is null if there is none. */
  public static final int HANDLE = 0;

  /** The input column with the number of the clause that a row takes, or null for none. */
  public static final int CLAUSE = 1;

  /** The statement. */
  public enum Kind {
    INSERT,
    OVERWRITE,
    UPDATE,
    DELETE,
    MERGE
  }

  /** What a clause does, in the order in which a MERGE reports its counts. */
  public enum Action {
    INSERT,
    UPDATE,
    DELETE
  }

  /** A column without a value keeps its own in an update, and gets its default in an insert. */
  public record Clause(Action action, List<ColumnValue> values, Position position) {}

  /**
   * The value that a clause gives to one of the table's columns.
   *
   * @param input the input column that holds it, or {@link #DEFAULT}
   */
  public record ColumnValue(int column, int input, Position position) {
    public static final int DEFAULT = -1;
  }

  /** The input column that holds a column of the target row. */
  public static int targetColumn(int column) {
    return CLAUSE + 1 + column;
  }

  /** The input column that holds a column of the source row. */
  public int sourceColumn(int column) {
    return targetColumn(table.fields().size()) + column;
  }
}
