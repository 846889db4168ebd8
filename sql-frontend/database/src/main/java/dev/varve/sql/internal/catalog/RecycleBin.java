package dev.varve.sql.internal.catalog;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.store.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.pcollections.ConsPStack;
import org.pcollections.HashTreePSet;
import org.pcollections.PSet;
import org.pcollections.PStack;

/**
 * What a catalog remembers of dropped objects.
 *
 * @param drops those that can still be undone, oldest first
 * @param tables the storage that those drops keep
 * @param ids the ids of their objects
 * @param released the objects that have left the bin since the catalog was last published
 */
record RecycleBin(
    List<Dropped> drops,
    PSet<Table> tables,
    PSet<Long> ids,
    PStack<SchemaObject<?>> released,
    Tombstones tombstones) {
  static final RecycleBin EMPTY =
      new RecycleBin(
          List.of(),
          HashTreePSet.empty(),
          HashTreePSet.empty(),
          ConsPStack.empty(),
          Tombstones.NONE);

  /** How many drops UNDROP reaches back, so that replacing a table in a loop fills no heap. */
  private static final int MAX_DROPS = 100;

  /** With a drop, unless it expires at once, and without the oldest if there are too many. */
  RecycleBin plus(Dropped gone) {
    List<Dropped> kept = new ArrayList<>(drops);
    kept.removeIf(gone.earlier()::contains);
    kept.add(gone);
    List<SchemaObject<?>> arriving = gone.allObjects();
    RecycleBin bin =
        new RecycleBin(
            List.copyOf(kept),
            tables.plusAll(tablesOf(arriving)),
            ids.plusAll(idsOf(arriving)),
            released,
            tombstones);
    if (!gone.expires().isAfter(gone.time())) {
      return bin.minus(gone);
    }
    int count = kept.stream().mapToInt(Dropped::count).sum();
    for (int oldest = 0; count > MAX_DROPS && oldest < kept.size() - 1; oldest++) {
      count -= kept.get(oldest).count();
      bin = bin.minus(kept.get(oldest));
    }
    return bin;
  }

  /** Without a drop, which is one of {@link #drops}, and the earlier ones inside it. */
  RecycleBin minus(Dropped gone) {
    List<Dropped> rest = new ArrayList<>(drops);
    rest.remove(gone);
    List<SchemaObject<?>> leaving = gone.allObjects();
    return new RecycleBin(
        List.copyOf(rest),
        tables.minusAll(tablesOf(leaving)),
        ids.minusAll(idsOf(leaving)),
        released.plusAll(leaving),
        tombstones);
  }

  /** Without an undone drop. The earlier drops inside it can be undone from now on. */
  RecycleBin restoring(Dropped gone) {
    RecycleBin bin = minus(gone);
    for (Dropped earlier : gone.earlier()) {
      bin = bin.plus(earlier);
    }
    return bin;
  }

  RecycleBin renamed(UnaryOperator<Dropped> rename) {
    return new RecycleBin(
        drops.stream().map(rename).toList(), tables, ids, released, tombstones.renamed(rename));
  }

  RecycleBin withoutReleased() {
    return new RecycleBin(drops, tables, ids, ConsPStack.empty(), tombstones);
  }

  RecycleBin with(Tombstones value) {
    return new RecycleBin(drops, tables, ids, released, value);
  }

  static List<Table> tablesOf(List<SchemaObject<?>> objects) {
    List<Table> tables = new ArrayList<>();
    for (SchemaObject<?> object : objects) {
      if (object.definition() instanceof TableDefinition table) {
        tables.add(table.storage());
      }
    }
    return tables;
  }

  private static List<Long> idsOf(List<SchemaObject<?>> objects) {
    return Lists.transform(objects, SchemaObject::id);
  }
}
