package dev.varve.sql.internal.statement.dml.apply;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.history.TrackingOptions;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** APPLY SNAPSHOT: the source is all that existed at one instant. */
public final class ApplySnapshot extends ApplyWrite {
  private final Apply.FullSnapshot statement;
  private final Plan plan;
  private final FeedColumns feed;

  public ApplySnapshot(Apply.FullSnapshot statement, StatementContext context) {
    super(statement, null, context);
    this.statement = statement;
    plan = context.plan(statement.source());
    feed = new FeedColumns(plan.fields(), 0, statement.keys(), null, Set.of());
  }

  @Override
  public Output run() {
    RowBatch input = plan.run(context.environment());
    SqlNode time = statement.asOf();
    Value asOf = context.evaluate(time);
    SqlType timeType = spelledType(asOf);
    TableWriter writer = target.open(feed, timeType, time);
    SequenceTypes ordering = SequenceTypes.of(writer, timeType, List.of());
    TrackingOptions tracking = tracking(writer, statement.tracked(), null);
    RowBatch rows = storedRows(writer, feed, input, new BitSet(), new BitSet(), time);
    Object instant =
        instants(writer, ordering, Column.repeat(asOf.cell(), 1), asOf.type(), time).get(0);
    return write(writer, ordering, state -> state.applySnapshot(rows, instant, tracking));
  }

  /** The type for a table that has none yet. Text is a DATE unless it spells a time of day. */
  private static SqlType spelledType(Value time) {
    if (time.cell() instanceof String text) {
      return text.contains(":") ? SqlType.TIMESTAMP_NTZ : SqlType.DATE;
    }
    return time.type();
  }

  @Override
  public List<String> explain() {
    return PreparedWrite.explanation("Apply snapshot to " + target.name(), List.of(plan));
  }
}
