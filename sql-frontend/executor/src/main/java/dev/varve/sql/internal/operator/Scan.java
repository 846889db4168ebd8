package dev.varve.sql.internal.operator;

import static java.util.stream.Collectors.joining;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.name.QualifiedName;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a table, through an index if few keys are wanted. */
public final class Scan implements Operator {
  private final QualifiedName table;
  private final String label;
  private final List<String> columnNames;
  private final Function<Execution, RowSource> opener;
  private final int[] columns;

  /**
   * Reads the leading columns of what {@code opener} gives.
   *
   * @param label the table's name with any clause that follows it
   */
  public Scan(
      QualifiedName table,
      String label,
      List<String> columnNames,
      Function<Execution, RowSource> opener) {
    this.table = table;
    this.label = label;
    this.columnNames = columnNames;
    this.opener = opener;
    this.columns = RowNumbers.range(0, columnNames.size());
  }

  /** The table's rows, opened once for a run of the plan. */
  public RowSource open(Execution run) {
    return run.root().state(this, RowSource.class, () -> opener.apply(run.root()));
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    RowSource source = open(run);
    RowBatch rows = wanted == null ? source.scan() : wanted.read(source);
    run.addWork(rows.size());
    run.environment().countRowsRead(table, rows.size());
    if (wanted == null) {
      return BatchStreams.of(new WholeTable(source, rows, columns.length));
    }
    return BatchStreams.of(rows.width() == columns.length ? rows : rows.project(columns));
  }

  @Override
  public long estimate(Execution run) {
    return open(run).size();
  }

  @Override
  public Set<String> indexes(int[] columns) {
    return Set.of(
        Arrays.stream(columns)
            .mapToObj(columnNames::get)
            .collect(joining(", ", table + " (", ")")));
  }

  @Override
  public String describe() {
    return "Scan " + label;
  }

  @Override
  public List<Operator> inputs() {
    return List.of();
  }
}
