package dev.varve.sql.internal.statement.control;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.TEXT_TOO_LONG;
import static dev.varve.sql.internal.error.ErrorCode.TOO_MANY_ROWS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.Command;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.client.Variables.Binding;
import dev.varve.sql.internal.session.client.Variables.Reading;
import dev.varve.sql.internal.session.read.TimeTravel;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.Variable;
import dev.varve.sql.internal.syntax.statement.Control;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.text.Binary;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** SET: gives variables, all at once, the one row of a query, or NULL if it has none. */
final class SetVariables implements Command<Control.SetVariables> {
  private static final int MAX_BYTES = 16 * 1024;
  private static final ImmutableSet<String> CLOCK_FUNCTIONS =
      ImmutableSet.of("CURRENT_TIMESTAMP", "GETDATE", "LOCALTIMESTAMP", "SYSDATE", "SYSTIMESTAMP");

  @Override
  public Output run(Control.SetVariables set, StatementContext context) {
    List<String> names = Name.texts(set.names());
    SqlNode query = set.query();
    Output row = context.query(query);
    if (row.fields().size() != names.size()) {
      throw INVALID_QUERY.error(
          "SET names %d variables, but gives %d values.", names.size(), row.fields().size());
    }
    if (row.rows().size() > 1) {
      throw TOO_MANY_ROWS.error("SET needs one row, but its query gives %d.", row.rows().size());
    }
    Map<String, Binding> changes = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      Object cell = row.rows().isEmpty() ? null : row.rows().column(i).get(0);
      Value value = new Value(row.fields().get(i).type(), cell);
      checkSize(names.get(i), value);
      SqlNode source =
          query instanceof SqlSelect select && select.getFrom() == null
              ? select.getSelectList().get(i)
              : query;
      changes.put(names.get(i), new Binding(value, readingOf(value, source, context)));
    }
    changes.forEach(context.session().variables()::set);
    return Output.DONE;
  }

  private static void checkSize(String name, Value value) {
    Object content = value.value();
    int bytes =
        content instanceof String text
            ? text.getBytes(UTF_8).length
            : content instanceof Binary binary ? binary.length() : 0;
    if (bytes > MAX_BYTES) {
      throw TEXT_TOO_LONG.error(
          "A session variable holds at most %,d bytes, and %s would have %,d. Keep the value in a table or a scripting variable.",
          MAX_BYTES, name, bytes);
    }
  }

  /** The one reading, of the clock or of a variable in the expression, that its value still is. */
  private static @Nullable Reading readingOf(
      Value value, SqlNode expression, StatementContext context) {
    List<Reading> readings =
        SyntaxTrees.nodes(expression).stream()
            .map(node -> readingOf(node, context))
            .filter(reading -> reading != null && spells(value, reading.time(), context))
            .distinct()
            .toList();
    return readings.size() == 1 ? readings.get(0) : null;
  }

  private static boolean spells(Value value, Instant time, StatementContext context) {
    if (!value.type().isTimestamp() && value.type().kind() != SqlType.Kind.VARCHAR) {
      return false;
    }
    try {
      return value.cell() != null && TimeTravel.instantOf(value, context.settings()).equals(time);
    } catch (SqlError notATime) {
      return false;
    }
  }

  private static @Nullable Reading readingOf(SqlNode node, StatementContext context) {
    if (node instanceof Variable variable) {
      return context.session().variables().binding(variable.name()).reading();
    }
    return node instanceof FunctionCall call && CLOCK_FUNCTIONS.contains(call.name())
        ? new Reading(context.now(), context.readCommit())
        : null;
  }
}
