package dev.varve.sql.internal.dynamic.refresh;

import dev.varve.engine.internal.store.TablePast;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Cloning;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.name.QualifiedName;
import java.util.List;

/**
 * A table or view that a dynamic table reads, as its last refresh saw it.
 *
 * @param shape the name, type and field of each of a table's columns, or a view's query
 * @param commit the last commit of a table that the dynamic table has taken in
 */
public record RefreshSource(
    long id, QualifiedName name, boolean isTable, Object shape, long commit) {
  static RefreshSource of(SchemaObject<?> object, long commit) {
    boolean isTable = object.definition() instanceof TableDefinition;
    return new RefreshSource(object.id(), object.name(), isTable, shapeOf(object), commit);
  }

  private static Object shapeOf(SchemaObject<?> object) {
    return object.definition() instanceof ViewDefinition view
        ? List.of(view.query().text(), view.fields())
        : ((TableDefinition) object.definition())
            .columns().stream()
                .map(column -> List.of(column.name(), column.type(), column.field()))
                .toList();
  }

  /** Whether its name still means the same thing, with the same shape. */
  public boolean isCurrent(Catalog catalog) {
    return catalog
        .object(id)
        .filter(object -> object.name().equals(name) && hasShapeOf(object))
        .isPresent();
  }

  /** Having taken note of the present columns of a table, if it is still the same one. */
  RefreshSource reshaped(SchemaObject<?> object) {
    return isTable && object.id() == id
        ? new RefreshSource(id, name, true, shapeOf(object), commit)
        : this;
  }

  boolean hasShapeOf(SchemaObject<?> object) {
    return shape.equals(shapeOf(object));
  }

  /** Whether the table has no rows written since, up to a commit. If the log is gone, it may. */
  boolean isUnwritten(TablePast log, long until) {
    return commit >= log.oldestCommit() && !log.writtenBetween(commit, until);
  }

  /**
   * The clone of a table has no past. A reader that had caught up goes on from the clone's start;
   * one that had not keeps a place that the clone lacks, and so cannot miss changes unnoticed.
   */
  RefreshSource cloned(Cloning cloning) {
    long clone = cloning.idOf(id);
    boolean caughtUp =
        clone != id
            && cloning.original().directory().object(id, TableDefinition.class).stream()
                .allMatch(
                    table ->
                        isUnwritten(
                            cloning.original().past(table.definition().storage()), Long.MAX_VALUE));
    return new RefreshSource(clone, name, isTable, shape, caughtUp ? cloning.commit() : commit);
  }
}
