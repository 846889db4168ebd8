package dev.varve.sql.internal.statement.dml.apply;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.history.ObservationRows;
import dev.varve.engine.internal.history.TrackingOptions;
import dev.varve.sql.internal.plan.Plan;
import dev.varve.sql.internal.plan.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.type.SqlType;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** APPLY CHANGES. Its query is {@code SELECT time, tie-break, is deletion, * FROM source}. */
public final class ApplyChanges extends ApplyWrite {
  private static final int TIME = 0;
  private static final int TIE_BREAK = 1;
  private static final int IS_DELETION = 2;
  private static final int SOURCE = 3;

  private final Apply.Changes statement;
  private final Plan plan;
  private final FeedColumns feed;

  public ApplyChanges(Apply.Changes statement, StatementContext context) {
    super(statement, statement.scdType(), context);
    this.statement = statement;
    plan = Planner.plan(statement, () -> query(statement), context.namespace());
    feed =
        new FeedColumns(
            plan.fields(), SOURCE, statement.keys(), statement.columns(), sequenceColumns());
  }

  private static SqlNode query(Apply.Changes statement) {
    SqlNode deleteWhen = statement.deleteWhen();
    List<SqlNode> items =
        List.of(
            statement.time(),
            Objects.requireNonNullElse(statement.tieBreak(), Nodes.nullLiteral()),
            deleteWhen == null
                ? Nodes.nullLiteral()
                : Nodes.searchedCase(
                    List.of(deleteWhen), List.of(Nodes.number(1)), Nodes.nullLiteral()),
            Nodes.star());
    return Nodes.select(items, Nodes.asFromItem(statement.source()), null);
  }

  @Override
  public Output run() {
    RowBatch input = plan.run(context.environment());
    SqlNode time = statement.time();
    TableWriter writer = target.open(feed, typeOf(TIME), time);
    SequenceTypes ordering = SequenceTypes.of(writer, typeOf(TIME), typeOf(TIE_BREAK));
    TrackingOptions tracking = tracking(writer, statement.tracked(), statement.ignoreNullUpdates());
    BitSet deletions = deletions(input.column(IS_DELETION));
    ObservationRows observations =
        new ObservationRows(
            storedRows(writer, feed, input, deletions, time),
            instants(writer, ordering, input.column(TIME), typeOf(TIME), time),
            deletions,
            tieBreaks(writer, ordering.tieBreak(), input.column(TIE_BREAK)));
    return write(writer, ordering, state -> state.applyChanges(observations, tracking));
  }

  @Override
  public List<String> explain() {
    return PreparedWrite.explanation("Apply changes to " + target.name(), List.of(plan));
  }

  private Set<String> sequenceColumns() {
    return Stream.of(statement.time(), statement.tieBreak())
        .filter(Objects::nonNull)
        .flatMap(expression -> Nodes.columnsIn(expression).stream())
        .map(column -> column.names.get(column.names.size() - 1))
        .collect(Collectors.toSet());
  }

  private ObservationRows.@Nullable TieBreaks tieBreaks(
      TableWriter writer, SqlType kept, Column cells) {
    SqlNode tieBreak = statement.tieBreak();
    if (tieBreak == null) {
      return null;
    }
    Column ranks = castExactly(writer, cells, typeOf(TIE_BREAK), kept, "tie-break", tieBreak);
    return new ObservationRows.TieBreaks(ranks, kept::compare);
  }

  private static BitSet deletions(Column flags) {
    BitSet deletions = new BitSet();
    for (int row = 0; row < flags.size(); row++) {
      if (!flags.isNull(row)) {
        deletions.set(row);
      }
    }
    return deletions;
  }

  private SqlType typeOf(int column) {
    return plan.fields().get(column).type();
  }
}
