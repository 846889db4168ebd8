package dev.varve.sql.internal.statement.dml.match;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.engine.internal.history.HistoryState;
import dev.varve.engine.internal.history.HistoryViolation;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.write.ExactCast;
import dev.varve.sql.internal.statement.dml.table.HistoryWrite;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** FOR PORTION OF: only the part of each row's period that lies in {@code [from, to)}. */
final class Portion {
  private final Dml.Portion syntax;
  private final WriteTarget target;
  private final Validity validity;
  private final SqlType timeType;

  // Set by reachedRows(), as the bounds may be parameters that describing a statement does not
  // have.
  private @Nullable Object from;
  private @Nullable Object to;

  Portion(Dml.Portion syntax, WriteTarget target) {
    this.syntax = syntax;
    this.target = target;
    validity = period(target, syntax.period());
    timeType = target.columns().get(target.table.definition().indexOfField(validity.from())).type();
  }

  void checkLeavesPeriodAlone(List<Dml.Assignment> assignments) {
    TableDefinition table = target.table.definition();
    for (Dml.Assignment assignment : assignments) {
      if (validity.includes(table.column(assignment.column()).field())) {
        throw INVALID_QUERY
            .error(
                "FOR PORTION OF sets the period of %s itself, so SET cannot assign %s.",
                target.table, assignment.column().text())
            .at(assignment.column().position());
      }
    }
  }

  private static Validity period(WriteTarget target, Name name) {
    Validity validity = target.table.definition().validity();
    if (validity == null) {
      throw WRONG_OBJECT_TYPE
          .error("FOR PORTION OF needs a table with a PERIOD, and %s has none.", target.table)
          .at(name.position());
    }
    if (!validity.name().equals(name.text())) {
      throw UNKNOWN_COLUMN
          .error("The period of %s is %s, not %s.", target.table, validity.name(), name.text())
          .at(name.position());
    }
    return validity;
  }

  /** The rows whose periods overlap the portion. */
  RowSource reachedRows() {
    from = bound(syntax.from());
    to = bound(syntax.to());
    HistoryState state = (HistoryState) target.writer.state();
    RowSource reached;
    try {
      reached = state.overlapping(from, to);
    } catch (HistoryViolation e) {
      throw target.writer.explain(e, timeType).at(target.position());
    }
    return target.table.definition().mapping().project(reached, state.fieldCount());
  }

  void write(Edit edit) {
    target.write(
        writer -> {
          RowBatch none = writer.toStored(edit.inserted());
          Edit stored =
              new Edit(edit.deleted(), edit.updated(), writer.toStored(edit.replacements()), none);
          HistoryWrite.apply(
              writer, timeType, state -> state.editPortion(from, to, stored), Function.identity());
        });
  }

  private @Nullable Object bound(SqlNode expression) {
    Value value = target.context.evaluate(expression);
    try {
      return new ExactCast(value.type(), timeType, "time", target.table)
          .applyToCell(value.cell(), target.context.settings());
    } catch (SqlError e) {
      throw e.at(Positions.of(expression));
    }
  }
}
