package dev.varve.sql.internal.statement.dml.apply;

import dev.varve.engine.internal.history.HistoryState;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The types in which a history keeps what orders its observations. They are hidden cells, so their
 * types are kept as the state's note. The first APPLY to give one fixes it.
 *
 * @param tieBreaks as many as any APPLY has had
 */
record SequenceTypes(SqlType time, List<SqlType> tieBreaks) {
  /** What the table has fixed, completed by what this statement gives. */
  static SequenceTypes of(TableWriter writer, SqlType time, List<SqlType> given) {
    SequenceTypes fixed =
        ((HistoryState) writer.state()).note() instanceof SequenceTypes note
            ? note
            : new SequenceTypes(SqlType.NULL, List.of());
    List<SqlType> tieBreaks =
        IntStream.range(0, Math.max(given.size(), fixed.tieBreaks.size()))
            .mapToObj(i -> fixedOrGiven(typeAt(fixed.tieBreaks, i), typeAt(given, i)))
            .toList();
    TableDefinition table = writer.definition();
    Validity validity = table.validity();
    return new SequenceTypes(
        validity == null
            ? fixedOrGiven(fixed.time, time)
            : table.columns().get(table.indexOfField(validity.from())).type(),
        tieBreaks);
  }

  /** A type with room for later values. An offset is dropped, as only the instant orders. */
  static SqlType storedType(SqlType given) {
    return given.kind() == SqlType.Kind.TIMESTAMP_TZ ? SqlType.TIMESTAMP_LTZ : given.widened();
  }

  private static SqlType typeAt(List<SqlType> types, int index) {
    return index < types.size() ? types.get(index) : SqlType.NULL;
  }

  private static SqlType fixedOrGiven(SqlType fixed, SqlType given) {
    return fixed.kind() == SqlType.Kind.NULL ? storedType(given) : fixed;
  }
}
