package dev.varve.sql.internal.session.read;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import java.util.OptionalLong;

/** The commits that one refresh of a dynamic table reads, source by source. */
public interface RefreshWindow {
  /** Told of each table and view that the refresh names, apart from SELF. */
  void include(SchemaObject<?> source);

  /** The commit as of which the table is read, and at which its changes end. */
  long until(SchemaObject<TableDefinition> table);

  /**
   * The commit after which a table's changes start. If empty, each of its rows is an insert.
   *
   * @param subject what stands before CHANGES: the table, or a view over it
   */
  OptionalLong since(SchemaObject<?> subject, SchemaObject<TableDefinition> table);
}
