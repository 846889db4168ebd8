package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.toSet;

import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What some SQL asks of its streams.
 *
 * @param readsActions whether it asks what happened to a row, and expects more than insertions
 * @param readsUpdates whether it asks if a row is a half of an update
 */
record StreamUse(boolean readsActions, boolean readsUpdates) {
  /** Of a source's own streams. Those on later tables say nothing of how it is loaded. */
  static StreamUse on(QualifiedName source, List<Entry> statements, ScriptLineage lineage) {
    Set<QualifiedName> own =
        statements.stream()
            .filter(
                one ->
                    one.isAny(Action.CREATE_STREAM)
                        && lineage.readsThroughViews(one).contains(source))
            .flatMap(one -> lineage.subjects(one).stream())
            .collect(toSet());
    Predicate<Collection<QualifiedName>> mayBeOwn =
        streams -> streams.isEmpty() || !Collections.disjoint(streams, own);
    return of(
        statements.stream()
            .filter(
                one ->
                    mayBeOwn.test(
                        one.isAny(Action.CREATE_STREAM)
                            ? lineage.subjects(one)
                            : lineage.streams(one)))
            .map(Entry::outline)
            .toList());
  }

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
