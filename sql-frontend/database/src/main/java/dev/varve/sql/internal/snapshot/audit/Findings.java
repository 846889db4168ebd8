package dev.varve.sql.internal.snapshot.audit;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.snapshot.Key;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.snapshot.StoredHistory;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of an audit, in the order in which its rows were found. */
final class Findings {
  private final Periods periods;
  private final Column shownEnds;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  Findings(StoredHistory history, Formats formats) {
    periods = history.periods();
    shownEnds = history.shownEnds().as(periods.type(), formats);
  }

  /** A finding about a row of the history. */
  void add(Enum<?> problem, Key key, int row, String detail) {
    add(problem, key, periods.starts().get(row), shownEnds.get(row), detail);
  }

  void add(Enum<?> problem, Key key, @Nullable Object from, @Nullable Object to, String detail) {
    rows.add(Arrays.asList(problem.name(), key.toString(), from, to, detail));
  }

  Output output() {
    List<Field> fields =
        List.of(
            new Field("PROBLEM", SqlType.VARCHAR),
            new Field("KEY", SqlType.VARCHAR),
            new Field("VALID_FROM", periods.type()),
            new Field("VALID_TO", periods.type()),
            new Field("DETAIL", SqlType.VARCHAR));
    return Output.of(fields, RowBatch.ofCells(fields.size(), rows));
  }
}
