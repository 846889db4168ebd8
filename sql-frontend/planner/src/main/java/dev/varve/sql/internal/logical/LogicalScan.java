package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The rows of a table or a stream. */
public final class LogicalScan extends LogicalSource implements Evaluating {
  /** The last column of a write's target: the handle by which the write names a row. */
  public static final Field HANDLE = new Field("$ROW", SqlType.INTEGER);

  public final Relation.Table table;

  /** Null for the state that the statement sees. */
  public final @Nullable PointInTime at;

  public final SourceLocation site;

  private LogicalScan(
      RelOptCluster cluster,
      Relation.Table table,
      List<Field> fields,
      @Nullable PointInTime at,
      SourceLocation site) {
    super(cluster, CalciteTypes.rowOf(fields));
    this.table = table;
    this.at = at;
    this.site = site;
  }

  public static LogicalScan of(
      RelOptCluster cluster, Relation.Table table, @Nullable PointInTime at, SourceLocation site) {
    return new LogicalScan(cluster, table, table.fields(), at, site);
  }

  /** The rows that a write may reach, each with its {@link #HANDLE}. */
  public static LogicalScan target(
      RelOptCluster cluster, Relation.Table table, SourceLocation site) {
    List<Field> fields = Stream.concat(table.fields().stream(), Stream.of(HANDLE)).toList();
    return new LogicalScan(cluster, table, fields, null, site);
  }

  public boolean isTarget() {
    return Algebra.width(this) > table.fields().size();
  }

  @Override
  public List<RexNode> expressions() {
    return at == null ? List.of() : List.of(at.value());
  }
}
