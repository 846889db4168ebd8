package dev.varve.testkit.internal.infer;

import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import java.util.List;

/**
 * Finds where a script changes the columns of a loaded table for a later load. The earlier loads
 * ran once, and so did an UPDATE that then fills the new columns in every row.
 */
final class Migration {
  private Migration() {}

  /** The number of statements up to the end of the last migration; 0 if there is none. */
  static int end(List<Entry> script, ScriptLineage lineage) {
    for (int i = script.size() - 1; i >= 0; i--) {
      Entry alter = script.get(i);
      List<Entry> later = script.subList(i + 1, script.size());
      if (alter.outline().addsOrRenamesColumn()
          && isLoadedByInsert(alter, script.subList(0, i), lineage)
          && later.stream().anyMatch(one -> one.isAny(Action.CREATE_TASK) || lineage.loads(one))) {
        return i + 1 + backfillLength(alter, later, lineage);
      }
    }
    return 0;
  }

  private static boolean isLoadedByInsert(Entry alter, List<Entry> earlier, ScriptLineage lineage) {
    List<Entry> loads =
        earlier.stream()
            .filter(one -> lineage.loads(one) && lineage.shareASubject(one, alter))
            .toList();
    return loads.stream().anyMatch(one -> one.isAny(Action.INSERT))
        && loads.stream().noneMatch(one -> one.isAny(Action.CREATE_TABLE));
  }

  private static int backfillLength(Entry alter, List<Entry> later, ScriptLineage lineage) {
    int length = 0;
    for (int i = 0; i < later.size() && !lineage.loads(later.get(i)); i++) {
      if (later.get(i).outline().updatesEveryRow() && lineage.shareASubject(later.get(i), alter)) {
        length = i + 1;
      }
    }
    return length;
  }
}
