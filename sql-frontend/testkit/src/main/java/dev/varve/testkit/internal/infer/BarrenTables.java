package dev.varve.testkit.internal.infer;

import dev.varve.sql.internal.api.lineage.Emptiness;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Proves that a load cannot give a table its first row, as when the INSERT has an inner join with
 * that same table.
 */
final class BarrenTables {
  private final ScriptLineage lineage;
  private final Workload work;

  /** What only the load fills. */
  private final Set<QualifiedName> own = new HashSet<>();

  BarrenTables(ScriptSurvey survey, Workload work, List<QualifiedName> sources) {
    this.lineage = survey.lineage();
    this.work = work;
    work.entries().forEach(one -> own.addAll(lineage.fills(one)));
    own.removeAll(sources);
    own.removeIf(survey::hasFixedRows);
    for (Entry entry : survey.script()) {
      if (!work.entries().contains(entry)) {
        own.removeAll(lineage.fills(entry));
      }
    }
  }

  /** Rows that the set-up gives this table itself are left out of account. */
  boolean contains(QualifiedName table) {
    Set<QualifiedName> empty = new HashSet<>(own);
    empty.add(table);
    for (int size = Integer.MAX_VALUE; size > empty.size(); ) {
      size = empty.size();
      for (Entry entry : work.entries()) {
        Emptiness proof = new Emptiness(name -> empty.contains(lineage.find(name, entry.home())));
        if (!proof.addsNothing(entry.outline())) {
          empty.removeAll(lineage.fills(entry));
        }
      }
    }
    return empty.contains(table);
  }
}
