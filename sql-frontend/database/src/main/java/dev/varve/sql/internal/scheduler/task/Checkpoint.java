package dev.varve.sql.internal.scheduler.task;

import com.google.common.collect.Iterables;
import dev.varve.engine.internal.store.Root;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.TableDefinition;

/** All that a statement can see of an instance at one moment. */
record Checkpoint(Root<Catalog> root) {
  Catalog catalog() {
    return root.directory();
  }

  /** Whether no row and no definition has changed since. A stream may have moved past nothing. */
  boolean isSameAs(Root<Catalog> later) {
    Catalog now = later.directory();
    return now.objects().size() == catalog().objects().size()
        && Iterables.elementsEqual(now.containers(), catalog().containers())
        && now.objects().stream().allMatch(object -> isUnchanged(object, later));
  }

  private boolean isUnchanged(SchemaObject<?> object, Root<Catalog> later) {
    SchemaObject<?> old = catalog().object(object.id()).orElse(null);
    if (old == null || !old.name().equals(object.name())) {
      return false;
    }
    if (old.definition() instanceof StreamDefinition stream) {
      StreamDefinition.Offset from = stream.offset();
      StreamDefinition.Offset to = ((StreamDefinition) object.definition()).offset();
      return from.initialRows() == to.initialRows()
          && (from.commit() == to.commit()
              || stream.tables().stream()
                  .allMatch(table -> isUnwritten(table, from.commit(), later)));
    }
    return old.equals(object) && isUnwritten(object.id(), root.commit(), later);
  }

  private static boolean isUnwritten(long id, long since, Root<Catalog> later) {
    return later.directory().object(id, TableDefinition.class).stream()
        .allMatch(table -> later.past(table.definition().storage()).latestCommit() <= since);
  }
}
