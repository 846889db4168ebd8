package dev.varve.sql.internal.snapshot.audit;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.varve.engine.internal.snapshot.Key;
import dev.varve.engine.internal.snapshot.SnapshotRun;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.snapshot.StoredHistory;
import dev.varve.sql.internal.snapshot.sheet.CommonKeys;
import dev.varve.sql.internal.snapshot.sheet.Sheet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares a history's open rows with its source, and reports each key at most once. */
final class SourceAudit {
  private final StoredHistory history;
  private final Sheet source;
  private final Findings findings;

  /** The columns that both have, each with its test for a difference. */
  private final Map<String, SnapshotRun.Check> columns = new LinkedHashMap<>();

  SourceAudit(StoredHistory history, Sheet source, Findings findings, StatementContext context) {
    this.history = history;
    this.source = source;
    this.findings = findings;
    for (String column : source.names()) {
      if (!history.sheet().has(column)) {
        context.warn(
            "The source's column " + column + " is not in the history, and was not compared.");
      } else if (!history.isMeta(column)) {
        columns.put(
            column, history.sheet().differences(source, List.of(column), context.settings()));
      }
    }
  }

  void run(CommonKeys keys) {
    ListMultimap<Object, Integer> open = MultimapBuilder.linkedHashKeys().arrayListValues().build();
    for (int row = 0; row < keys.left().size(); row++) {
      if (history.periods().isOpen(row)
          && !history.isTombstone(row)
          && !keys.left().get(row).hasNull()) {
        open.put(keys.left().get(row).parts(), row);
      }
    }
    Set<Object> reported = new HashSet<>();
    for (int row = 0; row < source.size(); row++) {
      Key key = keys.right().get(row);
      List<Integer> partners = open.get(key.parts());
      if (partners.isEmpty() && reported.add(key.parts())) {
        findings.add(
            Problem.MISSING,
            key,
            null,
            null,
            "The source has this key, but no row for it is open.");
      }
      for (int partner : reported.contains(key.parts()) ? List.<Integer>of() : partners) {
        String differences = differences(partner, row);
        if (!differences.isEmpty() && reported.add(key.parts())) {
          findings.add(Problem.STALE, key, partner, differences + ".");
        }
      }
    }
    keys.right().forEach(key -> open.removeAll(key.parts()));
    for (Collection<Integer> rows : open.asMap().values()) {
      int row = rows.iterator().next();
      findings.add(
          Problem.EXTRA,
          keys.left().get(row),
          row,
          "The row is open, but the source lacks its key.");
    }
  }

  private String differences(int row, int sourceRow) {
    return columns.entrySet().stream()
        .filter(column -> column.getValue().differs(row, sourceRow))
        .map(Map.Entry::getKey)
        .map(
            name ->
                "%s is %s here and %s in the source"
                    .formatted(
                        name, history.sheet().get(name).at(row), source.get(name).at(sourceRow)))
        .collect(joining("; "));
  }
}
