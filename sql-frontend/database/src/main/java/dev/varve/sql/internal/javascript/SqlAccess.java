package dev.varve.sql.internal.javascript;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Value;
import java.util.List;

/** How a procedure runs its statements. */
public interface SqlAccess {
  Result execute(String sql, List<Value> binds);

  /** Whether a script's {@code catch} may see a statement's error. Any other ends the call. */
  boolean canBeCaught(SqlError error);
}
