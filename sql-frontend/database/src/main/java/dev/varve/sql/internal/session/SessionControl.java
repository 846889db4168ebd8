package dev.varve.sql.internal.session;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.SchemaName;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a statement about the session itself, such as USE or COMMIT, may do to it. */
public interface SessionControl {
  /** Opens a transaction, unless one is open. */
  void begin(@Nullable String name);

  /** Commits the open transaction, if there is one. */
  void commit();

  void rollback();

  /** Sets all the parameters or none. Setting AUTOCOMMIT, to any value, commits. */
  void set(Map<String, @Nullable String> parameters);

  /** Chooses a database, and its PUBLIC schema if it has one. The name is exact. */
  void useDatabase(String name);

  void useSchema(SchemaName name);

  /** Like USE, but for names that need not exist yet, as those of a login. */
  void moveTo(String database, @Nullable String schema);

  void useRole(String role);

  void useWarehouse(String warehouse);

  /** Runs Java code as one statement of the given kind. An error may lack a position. */
  <T> T transact(StatementKind kind, Function<StatementContext, T> body);
}
