package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.TOO_MANY_ROWS;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_VARIABLE;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.Variable;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** A session's variables, by upper-case name. */
public final class Variables {
  private static final ImmutableSet<String> CLOCK_FUNCTIONS =
      ImmutableSet.of("CURRENT_TIMESTAMP", "GETDATE", "LOCALTIMESTAMP", "SYSDATE", "SYSTIMESTAMP");

  private final Map<String, Binding> bindings = new TreeMap<>();

  /**
   * A reading of the clock, and the last commit that the reader saw. Many commits can share one
   * reading, so the time alone does not say where among them a statement stood.
   */
  record Reading(Instant time, long commit) {}

  /** A variable's value, and the reading that it is, if it was set from the clock. */
  record Binding(Value value, @Nullable Reading reading) {}

  Variables() {}

  public Set<String> names() {
    return Collections.unmodifiableSet(bindings.keySet());
  }

  public Value get(String name) {
    return binding(name).value();
  }

  /** Sets variables, all at once, to the one row of a query, or to NULL if it has none. */
  public void set(List<String> names, SqlNode query, StatementContext context) {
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
      SqlNode source =
          query instanceof SqlSelect select && select.getFrom() == null
              ? select.getSelectList().get(i)
              : query;
      changes.put(names.get(i), new Binding(value, readingOf(value, source, context)));
    }
    bindings.putAll(changes);
  }

  /** The one reading, of the clock or of a variable in the expression, that its value still is. */
  private @Nullable Reading readingOf(Value value, SqlNode expression, StatementContext context) {
    if (!value.type().isTimestamp() || value.cell() == null) {
      return null;
    }
    Instant time = Past.instantOf(value, context.settings());
    List<Reading> readings =
        SyntaxTrees.nodes(expression).stream()
            .map(node -> readingOf(node, context))
            .filter(reading -> reading != null && reading.time().equals(time))
            .distinct()
            .toList();
    return readings.size() == 1 ? readings.get(0) : null;
  }

  private @Nullable Reading readingOf(SqlNode node, StatementContext context) {
    if (node instanceof Variable variable) {
      return binding(variable.name()).reading();
    }
    return node instanceof FunctionCall call && CLOCK_FUNCTIONS.contains(call.name())
        ? new Reading(context.now(), context.readCommit())
        : null;
  }

  public void unset(String name) {
    bindings.remove(name);
  }

  Binding binding(String name) {
    Binding binding = bindings.get(name);
    if (binding == null) {
      throw UNKNOWN_VARIABLE.error(
          "Session variable $%s does not exist.%s",
          name, Suggestions.didYouMean(name, bindings.keySet()));
    }
    return binding;
  }
}
