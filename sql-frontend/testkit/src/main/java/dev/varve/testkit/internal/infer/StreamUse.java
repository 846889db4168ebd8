package dev.varve.testkit.internal.infer;

import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import java.util.List;

/**
 * What some SQL asks of its streams.
 *
 * @param readsActions whether it asks what happened to a row, and expects more than insertions
 * @param readsUpdates whether it asks if a row is a half of an update
 */
record StreamUse(boolean readsActions, boolean readsUpdates) {
  static StreamUse of(List<Outline> statements) {
    List<Outline> streams =
        statements.stream().filter(one -> one.action() == Action.CREATE_STREAM).toList();
    boolean readsUpdates =
        statements.stream().anyMatch(one -> one.namesColumn("METADATA$ISUPDATE"));
    boolean expectsOnlyInsertions =
        !streams.isEmpty()
            && streams.stream().allMatch(Outline::isAppendOnly)
            && statements.stream().noneMatch(one -> one.holdsText("DELETE"))
            && !readsUpdates;
    return new StreamUse(
        !expectsOnlyInsertions
            && statements.stream().anyMatch(one -> one.namesColumn("METADATA$ACTION")),
        readsUpdates);
  }
}
