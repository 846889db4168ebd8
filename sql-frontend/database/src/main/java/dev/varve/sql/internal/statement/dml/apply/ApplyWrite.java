package dev.varve.sql.internal.statement.dml.apply;

import static dev.varve.engine.internal.column.Column.NO_ROW;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.history.FieldChoice;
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
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Loss;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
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

  private static final Pattern LEADING_ZERO = Pattern.compile("\\s*[-+]?0[0-9]");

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
   * @param truncations the rows of which no column counts
   * @param time may be a column named like the period's start, which it then fills anyway
   */
  final RowBatch storedRows(
      TableWriter writer,
      FeedColumns feed,
      RowBatch input,
      BitSet deletions,
      BitSet truncations,
      SqlNode time) {
    SchemaObject<TableDefinition> table = writer.table();
    HistoryState history = (HistoryState) writer.state();
    HistoryShape shape = history.shape();
    Position position = Positions.of(statement.source());
    Column[] stored = new Column[history.fieldCount()];
    Arrays.fill(stored, Column.nulls(input.size()));
    for (int source : feed.chosen()) {
      Field field = feed.field(source);
      TableColumn column = table.definition().storedColumn(new Name(field.name(), position));
      boolean isKey = shape.keyFields().contains(column.field());
      if (!isKey && shape.isStructural(column.field())) {
        checkIsTheTime(column, table, time);
        continue;
      }
      Assignment assignment = new Assignment(field.type(), column, table, position);
      Column cells = input.column(source);
      if (!assignment.keepsCells()) {
        cells = blanked(isKey ? cells : blanked(cells, deletions), truncations);
      }
      stored[column.field()] = assignment.applyExactly(cells, context.settings());
      if (isKey && column.type().isNumeric() && !field.type().isNumeric()) {
        checkNoLeadingZeros(assignment, field.type(), cells, column.type());
      }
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
    return castExactly(writer, cells, type, kept, "time", time);
  }

  /** The cells of an expression that orders the input, in the type that the table keeps. */
  final Column castExactly(
      TableWriter writer, Column cells, SqlType from, SqlType kept, String role, SqlNode place) {
    try {
      return new ExactCast(from, kept, role, writer.table()).apply(cells, context.settings());
    } catch (SqlError e) {
      String columns =
          Nodes.columnsIn(place).stream()
              .map(name -> Iterables.getLast(name.names))
              .distinct()
              .collect(joining(", "));
      throw (columns.isEmpty() ? e : e.inside("SEQUENCE BY " + columns)).at(Positions.of(place));
    }
  }

  final TrackingOptions tracking(
      TableWriter writer,
      Apply.@Nullable ColumnChoice tracked,
      Apply.@Nullable ColumnChoice inherited) {
    TableDefinition table = writer.definition();
    if (tracked != null && table.validity() == null) {
      throw INVALID_DEFINITION
          .error("TRACK HISTORY needs SCD type 2, and %s is of type 1.", writer.table())
          .at(statement.table().position());
    }
    return new TrackingOptions(
        tracked == null ? FieldChoice.ALL : fieldsOf(tracked, table),
        inherited == null ? FieldChoice.NONE : fieldsOf(inherited, table));
  }

  private static FieldChoice fieldsOf(Apply.ColumnChoice choice, TableDefinition table) {
    return new FieldChoice(
        choice.names().stream().map(name -> table.column(name).field()).collect(toSet()),
        choice.allExcept());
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

  /** As numbers, the keys '007' and '7' would share one history. */
  private void checkNoLeadingZeros(Assignment assignment, SqlType from, Column cells, SqlType to) {
    for (int row = 0; row < cells.size(); row++) {
      Object cell = cells.wide(row) instanceof Variant variant ? variant.scalar() : cells.wide(row);
      if (cell instanceof String text && LEADING_ZERO.matcher(text).lookingAt()) {
        Value given = new Value(from, cells.get(row));
        throw assignment.cannotKeep(new Loss(given, given.castTo(to, context.settings())));
      }
    }
  }

  private static Column blanked(Column cells, BitSet rows) {
    if (rows.isEmpty()) {
      return cells;
    }
    int[] picked = RowNumbers.range(0, cells.size());
    rows.stream().forEach(row -> picked[row] = NO_ROW);
    return cells.pick(picked);
  }
}
