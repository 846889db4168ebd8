package dev.varve.jdbc.internal.statement;

import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Value;
import java.util.List;

/**
 * One statement to run.
 *
 * @param origin where its text starts in the text that the user gave
 */
record StatementCall(String sql, List<Value> parameters, Position origin) {
  /** The statements of a script. A text without any is one call, which fails as empty. */
  static List<StatementCall> ofScript(String script) {
    List<SqlText> parts = script.indexOf(';') < 0 ? List.of() : SqlText.split(script);
    if (parts.size() <= 1) {
      return List.of(new StatementCall(script, List.of(), Position.START));
    }
    return parts.stream()
        .map(part -> new StatementCall(part.text(), List.of(), part.start()))
        .toList();
  }

  Result run(ClientSession session, Cancellation cancellation) {
    try {
      return session.execute(sql, parameters, cancellation);
    } catch (SqlError e) {
      throw origin.equals(Position.START) ? e : e.within(origin);
    }
  }
}
