package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.ScriptStep;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that the RESULTSETs and the open cursors of one run hold. */
final class Cursors {
  /** An open cursor. */
  static final class Reader {
    private final Output rows;
    private int next;

    private Reader(Output rows) {
      this.rows = rows;
    }

    List<Field> fields() {
      return rows.fields();
    }

    /** The next row, or nothing past the last. */
    Optional<List<Value>> fetch() {
      return next == rows.rows().size() ? Optional.empty() : Optional.of(row(rows, next++));
    }
  }

  private final Map<ScriptStep.ResultSet, Output> resultSets = new HashMap<>();
  private final Map<ScriptStep.Cursor, Reader> open = new HashMap<>();

  static List<Value> row(Output output, int index) {
    List<Value> values = new ArrayList<>();
    for (Field field : output.fields()) {
      values.add(new Value(field.type(), output.rows().column(values.size()).get(index)));
    }
    return values;
  }

  /** Gives a RESULTSET its rows, or with null takes them away. */
  void set(ScriptStep.ResultSet resultSet, @Nullable Output rows) {
    resultSets.compute(resultSet, (key, old) -> rows);
  }

  /** All the rows, even those that were fetched. */
  Output rowsOf(ScriptStep.Rows name) {
    if (name instanceof ScriptStep.Cursor cursor) {
      return reader(cursor).rows;
    }
    Output rows = resultSets.get((ScriptStep.ResultSet) name);
    if (rows == null) {
      throw INVALID_STATE.error("The RESULTSET %s has not been given a query.", name.name().text());
    }
    return rows;
  }

  void open(ScriptStep.Cursor cursor, Output rows) {
    open.put(cursor, new Reader(rows));
  }

  boolean isOpen(ScriptStep.Cursor cursor) {
    return open.containsKey(cursor);
  }

  Reader reader(ScriptStep.Cursor cursor) {
    Reader reader = open.get(cursor);
    if (reader == null) {
      throw INVALID_STATE.error("The cursor %s is not open. Run OPEN first.", cursor.name().text());
    }
    return reader;
  }

  void close(ScriptStep.Cursor cursor) {
    open.remove(cursor);
  }
}
