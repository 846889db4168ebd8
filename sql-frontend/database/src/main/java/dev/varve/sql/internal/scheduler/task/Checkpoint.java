package dev.varve.sql.internal.scheduler.task;

import com.google.common.collect.Iterables;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.session.Instance;

/** All that a statement can see of an instance at one moment. */
record Checkpoint(long commit, Catalog catalog) {
  static Checkpoint of(Instance instance) {
    return new Checkpoint(instance.latestCommit(), instance.catalog());
  }

  /** Whether no row and no definition has changed since. A stream may have moved past nothing. */
  boolean equalsNow(Instance instance) {
    Catalog now = instance.catalog();
    return now.objects().size() == catalog.objects().size()
        && Iterables.elementsEqual(now.containers(), catalog.containers())
        && now.objects().stream().allMatch(this::isUnchanged);
  }

  private boolean isUnchanged(SchemaObject<?> object) {
    SchemaObject<?> old = catalog.object(object.id()).orElse(null);
    if (old == null || !old.name().equals(object.name())) {
      return false;
    }
    if (old.definition() instanceof StreamDefinition stream) {
      StreamDefinition.Offset from = stream.offset();
      StreamDefinition.Offset to = ((StreamDefinition) object.definition()).offset();
      return from.initialRows() == to.initialRows()
          && (from.commit() == to.commit()
              || stream.tables().stream().allMatch(table -> isUnwritten(table, from.commit())));
    }
    return old.equals(object) && isUnwritten(object.id(), commit);
  }

  private boolean isUnwritten(long id, long since) {
    return catalog.object(id, TableDefinition.class).stream()
        .allMatch(table -> table.definition().storage().latestCommit() <= since);
  }
}
