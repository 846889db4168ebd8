package dev.varve.sql.internal.session.read;

import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables in FROM that commands work out when asked: table functions and system views. */
public interface ComputedTables {
  /** The table function whose one cell is the value of the scalar function of this name. */
  String PIPE_STATUS = "SYSTEM$PIPE_STATUS";

  /** The table function behind the scalar function GET_DDL. */
  String GET_DDL = "GET_DDL";

  Output call(
      QualifiedName function,
      List<Value> positional,
      Map<String, Value> named,
      StatementScope scope);

  /** The names of the views in INFORMATION_SCHEMA. */
  Set<String> systemViews();

  /** The rows of one of the {@link #systemViews} in a database. */
  Output read(String systemView, Container database, StatementScope scope);
}
