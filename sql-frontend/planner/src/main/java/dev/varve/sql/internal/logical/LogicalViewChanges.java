package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/**
 * The change records of a view or of a dynamic table's query, which end in {@link
 * TableChanges#METADATA}. The optimizer derives them from those of the tables beneath.
 */
public final class LogicalViewChanges extends LogicalSource {
  /** Whose changes they are, which decides what the query may contain. */
  public enum Subject {
    /** A view, as for a stream: projections, filters, inner joins and UNION ALL. */
    VIEW,
    /**
     * A dynamic table, which may also have groups, windows, DISTINCT and outer joins. Every row
     * that may have changed is deleted and inserted, so that the refresh can check that its old
     * form is the one that is stored.
     */
    DYNAMIC_TABLE
  }

  public final RelNode view;
  public final Subject subject;
  public final ChangeInterval interval;
  public final SourceLocation site;

  public LogicalViewChanges(
      RelNode view, Subject subject, ChangeInterval interval, SourceLocation site) {
    super(view.getCluster(), withMetadata(view.getRowType()));
    this.view = view;
    this.subject = subject;
    this.interval = interval;
    this.site = site;
  }

  private static RelDataType withMetadata(RelDataType row) {
    List<String> names = new ArrayList<>(row.getFieldNames());
    List<RelDataType> types = new ArrayList<>(RelOptUtil.getFieldTypeList(row));
    for (Field field : TableChanges.METADATA) {
      names.add(field.name());
      types.add(CalciteTypes.of(field.type()));
    }
    return CalciteTypes.rowOf(names, types);
  }
}
