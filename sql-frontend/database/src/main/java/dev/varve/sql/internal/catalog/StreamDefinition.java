package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.time.Instant;
import java.util.List;

/**
 * A stream: a place in the log of a table, or of the tables beneath a view. It holds no rows.
 *
 * @param source the id of the table or view
 * @param tables the ids of the stored tables that it reads
 * @param showsInitialRows as declared; the offset says whether they are still to come
 * @param lock locked by the one transaction that is consuming the stream
 */
public record StreamDefinition(
    long source,
    List<Long> tables,
    boolean appendOnly,
    boolean showsInitialRows,
    Offset offset,
    Object lock)
    implements Definition {

  /**
   * How far a stream has been consumed.
   *
   * @param commit the last commit whose changes are behind it
   * @param time when it was last known to have nothing older to read; it goes stale from there
   * @param initialRows whether it has yet to show the rows present as of that commit
   */
  public record Offset(long commit, Instant time, boolean initialRows) {
    /** Whether the same records lie ahead of both. */
    public boolean isAt(Offset other) {
      return commit == other.commit && initialRows == other.initialRows;
    }
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.STREAM;
  }

  @Override
  public List<Pin> pins() {
    return tables.stream().map(table -> new Pin(table, offset.commit(), offset.time())).toList();
  }

  @Override
  public StreamDefinition cloned(Cloning cloning) {
    List<Long> newTables = tables.stream().map(cloning::idOf).toList();
    // The clone of a table has no past, so a stream on it has nothing left to read.
    Offset start =
        newTables.equals(tables) ? offset : new Offset(cloning.commit(), cloning.time(), false);
    return new StreamDefinition(
        cloning.idOf(source), newTables, appendOnly, showsInitialRows, start, new Object());
  }

  public StreamDefinition withOffset(Offset value) {
    return new StreamDefinition(source, tables, appendOnly, showsInitialRows, value, lock);
  }
}
