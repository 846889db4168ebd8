package dev.varve.sql.internal.binder.scope;

import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.operator.Scan;
import dev.varve.sql.internal.timetravel.ChangeInformation;
import dev.varve.sql.internal.timetravel.ChangeRange;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the scans of a plan, and notes each so that it is opened before the plan runs. Nothing made
 * here may hold on to a scope, since plans are cached and a scope leads to the session.
 */
public final class Reads {
  private Reads() {}

  /** A range of changes, whose bounds are worked out when the plan runs. */
  public record Range(ChangeInformation information, Function<Execution, ChangeRange> bounds) {
    /** That of a stream, or of a dynamic table's refresh. */
    public static Range implied(QualifiedName subject, ChangeInformation information) {
      ChangeRange range = new ChangeRange(subject, information, null, null);
      return new Range(information, run -> range);
    }
  }

  /** The changes of one table, which are opened once for all the scans that read a part of them. */
  public record Changes(QualifiedName table, Range range, SourceLocation site) {
    private TableChanges open(Execution run) {
      return run.state(
          this,
          TableChanges.class,
          () -> site.guard(() -> run.environment().changes(table, range.bounds().apply(run))));
    }

    public Scan scan(List<Field> fields, Function<TableChanges, RowSource> part) {
      String label = "changes of " + table + " (" + range.information() + ")";
      return new Scan(
          table, label, namesOf(fields), run -> site.guard(() -> part.apply(open(run))));
    }
  }

  public static Scan state(
      QualifiedName table,
      List<Field> fields,
      @Nullable Function<Execution, Moment> at,
      SourceLocation site,
      Scope scope) {
    Scan scan =
        new Scan(
            table,
            table + (at == null ? "" : " in the past"),
            namesOf(fields),
            run ->
                site.guard(() -> run.environment().open(table, at == null ? null : at.apply(run))));
    scope.planning().openers().add(scan::open);
    return scan;
  }

  /** The table of a write, which chooses the rows itself. */
  public static Scan target(QualifiedName table, List<Field> fields) {
    return new Scan(table, table.toString(), namesOf(fields), Execution::target);
  }

  public static Changes changes(
      QualifiedName table, Range range, SourceLocation site, Scope scope) {
    Changes changes = new Changes(table, range, site);
    scope.planning().openers().add(changes::open);
    return changes;
  }

  private static List<String> namesOf(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }
}
