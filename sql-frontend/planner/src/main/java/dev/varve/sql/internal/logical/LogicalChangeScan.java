package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;

/** A part of what happened to a table over an interval. */
public final class LogicalChangeScan extends LogicalSource {
  /** Which rows are read. */
  public enum Part {
    /** The change records, which end in {@link TableChanges#METADATA}. */
    RECORDS,
    /** The table at the start. The rows of this part and the next ones end in their row id. */
    BEFORE,
    /** The table at the end. */
    AFTER,
    /** The rows of {@link #BEFORE} that were deleted or updated. */
    DELETED,
    /** The rows of {@link #AFTER} that were inserted or updated. */
    INSERTED
  }

  public final Relation.Table table;
  public final ChangeInterval interval;
  public final Part part;
  public final SourceLocation site;

  public LogicalChangeScan(
      RelOptCluster cluster,
      Relation.Table table,
      ChangeInterval interval,
      Part part,
      SourceLocation site) {
    super(cluster, CalciteTypes.rowOf(fieldsOf(table, part)));
    this.table = table;
    this.interval = interval;
    this.part = part;
    this.site = site;
  }

  private static List<Field> fieldsOf(Relation.Table table, Part part) {
    List<Field> added = part == Part.RECORDS ? TableChanges.METADATA : List.of(TableChanges.ROW_ID);
    return Stream.concat(table.fields().stream(), added.stream()).toList();
  }
}
