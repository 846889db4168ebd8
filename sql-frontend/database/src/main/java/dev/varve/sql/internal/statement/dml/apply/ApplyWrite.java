package dev.varve.sql.internal.statement.dml.apply;

import static dev.varve.engine.internal.column.Column.NO_ROW;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.history.HistoryShape;
import dev.varve.engine.internal.history.HistoryState;
import dev.varve.engine.internal.history.Outcome;
import dev.varve.engine.internal.history.TrackingOptions;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.ExactCast;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.dml.table.Assignment;
import dev.varve.sql.internal.statement.dml.table.HistoryWrite;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** What APPLY CHANGES and APPLY SNAPSHOT share: source rows go into a history by column name. */
abstract class ApplyWrite implements PreparedWrite {
  private static final ImmutableList<String> COUNTS =
      ImmutableList.of(
          "number of versions added",
          "number of versions changed",
          "number of versions removed",
          "number of inputs ignored");

  final StatementContext context;
  final HistoryTarget target;

  private final Apply statement;

  ApplyWrite(Apply statement, @Nullable Integer scdType, StatementContext context) {
    this.statement = statement;
    this.context = context;
    this.target = new HistoryTarget(statement, scdType, context);
  }

  @Override
  public final List<Field> fields() {
    return Output.countFields(COUNTS);
  }

  /**
   * The input with a column for each stored field, null where the source has none.
   *
   * @param deletions the rows of which only the key counts
   * @param time may be a column named like the period's start, which it then fills anyway
   */
  final RowBatch storedRows(
      TableWriter writer, FeedColumns feed, RowBatch input, BitSet deletions, SqlNode time) {
    SchemaObject<TableDefinition> table = writer.table();
    HistoryState history = (HistoryState) writer.state();
    HistoryShape shape = history.shape();
    Position position = Positions.of(statement.source());
    Column[] stored = new Column[history.fieldCount()];
    Arrays.fill(stored, Column.nulls(input.size()));
    for (int source : feed.chosen()) {
      Field field = feed.field(source);
      TableColumn column = table.definition().findColumn(field.name()).orElseThrow();
      boolean isKey = shape.keyFields().contains(column.field());
      if (!isKey && shape.isStructural(column.field())) {
        checkIsTheTime(column, table, time);
        continue;
      }
      Assignment assignment = new Assignment(field.type(), column, table, position);
      Column cells = input.column(source);
      if (!isKey && !deletions.isEmpty() && !assignment.keepsCells()) {
        cells = blanked(cells, deletions);
      }
      stored[column.field()] = assignment.apply(cells, context.settings());
    }
    return RowBatch.of(input.size(), stored);
  }

  /** The instants of the input, as the history keeps them. */
  final Column instants(
      TableWriter writer, SequenceTypes ordering, Column cells, SqlType type, SqlNode time) {
    SqlType kept = ordering.time();
    if (!kept.isNumeric() && !kept.isTemporal() && kept.kind() != SqlType.Kind.NULL) {
      throw TYPE_MISMATCH
          .error(
              "The sequence of %s must be a number, a date or a time, not a %s. Add a cast.",
              writer.table(), type)
          .at(Positions.of(time));
    }
    if (type.kind() == SqlType.Kind.TIMESTAMP_TZ && kept.kind() != SqlType.Kind.TIMESTAMP_LTZ) {
      context.warn(
          "The time of %s is a %s, so offsets are dropped and changes are ordered by wall-clock time. Cast to TIMESTAMP_LTZ to order them by instant."
              .formatted(writer.table(), kept));
    }
    Column instants = castExactly(writer, cells, type, kept, "time", time);
    for (int row = 0; kept.isNumeric() && instants.mayHoldWide() && row < cells.size(); row++) {
      if (instants.wide(row) != null) {
        throw OUT_OF_RANGE
            .error(
                "The sequence %s of %s does not fit 64 bits.", instants.wide(row), writer.table())
            .at(Positions.of(time));
      }
    }
    return instants;
  }

  /** The cells of an expression that orders the input, in the type that the table keeps. */
  final Column castExactly(
      TableWriter writer, Column cells, SqlType from, SqlType kept, String role, SqlNode place) {
    try {
      return new ExactCast(from, kept, role, writer.table()).apply(cells, context.settings());
    } catch (SqlError e) {
      throw e.at(Positions.of(place));
    }
  }

  final TrackingOptions tracking(
      TableWriter writer, Apply.@Nullable ColumnChoice tracked, boolean ignoresNulls) {
    if (tracked == null) {
      return new TrackingOptions(Set.of(), true, ignoresNulls);
    }
    TableDefinition table = writer.definition();
    if (table.validity() == null) {
      throw INVALID_DEFINITION
          .error("TRACK HISTORY needs SCD type 2, and %s is of type 1.", writer.table())
          .at(statement.table().position());
    }
    Set<Integer> fields = new HashSet<>();
    tracked.names().forEach(name -> fields.add(table.column(name).field()));
    return new TrackingOptions(fields, tracked.allExcept(), ignoresNulls);
  }

  /** Writes the history, and gives the counts. An ignored input is no part of the update count. */
  final Output write(
      TableWriter writer, SequenceTypes ordering, Function<HistoryState, Outcome> operation) {
    Outcome outcome;
    try {
      outcome =
          HistoryWrite.apply(
              writer,
              ordering.time(),
              state -> operation.apply(state.withNote(ordering)),
              Outcome::state);
    } catch (SqlError e) {
      throw e.at(statement.table().position());
    }
    return Output.counts(
            COUNTS, outcome.added(), outcome.changed(), outcome.removed(), outcome.ignored())
        .withUpdateCount((long) outcome.added() + outcome.changed() + outcome.removed());
  }

  private void checkIsTheTime(
      TableColumn column, SchemaObject<TableDefinition> table, SqlNode time) {
    Validity validity = Objects.requireNonNull(table.definition().validity());
    boolean isTheTime =
        column.field() == validity.from()
            && time instanceof SqlIdentifier name
            && name.names.equals(List.of(column.name()));
    if (!isTheTime) {
      throw INVALID_QUERY
          .error(
              "APPLY works out the period of %s itself, so it cannot take the source's %s. Leave"
                  + " that column out, or rename it.",
              table, column.name())
          .at(Positions.of(statement.source()));
    }
  }

  private static Column blanked(Column cells, BitSet rows) {
    int[] picked = RowNumbers.range(0, cells.size());
    rows.stream().forEach(row -> picked[row] = NO_ROW);
    return cells.pick(picked);
  }
}
