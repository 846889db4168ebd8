package dev.varve.sql.internal.catalog;

import dev.varve.engine.internal.store.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.pcollections.ConsPStack;
import org.pcollections.HashTreePSet;
import org.pcollections.PSet;
import org.pcollections.PStack;

/**
 * The drops that can still be undone, and the tables that they keep.
 *
 * @param drops oldest first
 * @param released the tables that have left the bin since the catalog was last published
 */
record RecycleBin(List<Dropped> drops, PSet<Table> tables, PStack<Table> released) {
  static final RecycleBin EMPTY =
      new RecycleBin(List.of(), HashTreePSet.empty(), ConsPStack.empty());

  /** How many drops UNDROP reaches back, so that replacing a table in a loop fills no heap. */
  private static final int MAX_DROPS = 100;

  /** With a drop, unless it expires at once, and without the oldest if there are too many. */
  RecycleBin plus(Dropped gone) {
    List<Dropped> kept = new ArrayList<>(drops);
    kept.removeIf(gone.earlier()::contains);
    kept.add(gone);
    RecycleBin bin = new RecycleBin(List.copyOf(kept), tables.plusAll(gone.tables()), released);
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
    List<Table> leaving = gone.tables();
    return new RecycleBin(List.copyOf(rest), tables.minusAll(leaving), released.plusAll(leaving));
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
    return new RecycleBin(drops.stream().map(rename).toList(), tables, released);
  }

  RecycleBin withoutReleased() {
    return new RecycleBin(drops, tables, ConsPStack.empty());
  }
}
