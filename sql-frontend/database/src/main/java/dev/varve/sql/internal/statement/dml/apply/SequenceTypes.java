package dev.varve.sql.internal.statement.dml.apply;

import dev.varve.engine.internal.history.HistoryState;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.type.SqlType;

/**
 * The types in which a history keeps what orders its observations. They are hidden cells, so their
 * types are kept as the state's note. The first APPLY to give one fixes it.
 *
 * @param tieBreak NULL until an APPLY has one
 */
record SequenceTypes(SqlType time, SqlType tieBreak) {
  /** What the table has fixed, completed by what this statement gives. */
  static SequenceTypes of(TableWriter writer, SqlType time, SqlType tieBreak) {
    SequenceTypes fixed =
        ((HistoryState) writer.state()).note() instanceof SequenceTypes note
            ? note
            : new SequenceTypes(SqlType.NULL, SqlType.NULL);
    TableDefinition table = writer.definition();
    Validity validity = table.validity();
    return new SequenceTypes(
        validity == null
            ? fixedOrGiven(fixed.time, time)
            : table.columns().get(table.indexOfField(validity.from())).type(),
        fixedOrGiven(fixed.tieBreak, tieBreak));
  }

  /** A type with room for later values. An offset is dropped, as only the instant orders. */
  static SqlType storedType(SqlType given) {
    return given.kind() == SqlType.Kind.TIMESTAMP_TZ ? SqlType.TIMESTAMP_LTZ : given.widened();
  }

  private static SqlType fixedOrGiven(SqlType fixed, SqlType given) {
    return fixed.kind() == SqlType.Kind.NULL ? storedType(given) : fixed;
  }
}
