package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.graph.Graph;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Everything that runs for a batch, and how rows flow through it from table to table. */
final class Workload {
  private final ScriptLineage lineage;
  private final List<Entry> entries;

  /** From each table or view to those that get rows from it. */
  private final MutableGraph<QualifiedName> rows =
      GraphBuilder.directed().allowsSelfLoops(true).build();

  /** From each to those that it affects in any way, also through an UPDATE or a DELETE. */
  private final MutableGraph<QualifiedName> effects =
      GraphBuilder.directed().allowsSelfLoops(true).build();

  /** Some statements, with the tasks, views, dynamic tables and snapshots of the script. */
  Workload(ScriptSurvey survey, List<Entry> statements) {
    this(survey, statements, List.of());
  }

  /** The same, without some definitions that failed. */
  Workload(ScriptSurvey survey, List<Entry> statements, List<Entry> failed) {
    lineage = survey.lineage();
    Stream<Entry> running =
        statements.stream()
            .filter(
                one -> !one.isAny(Action.READ, Action.CREATE_PROCEDURE) && !one.addsFixedRows());
    Stream<Entry> tasks = survey.script().stream().filter(one -> one.isAny(Action.CREATE_TASK));
    Stream<Entry> standing =
        survey.script().stream()
            .filter(
                one ->
                    one.isAny(
                        Action.CREATE_VIEW, Action.CREATE_DYNAMIC_TABLE, Action.CREATE_SNAPSHOT));
    entries =
        lineage.expand(Streams.concat(running, tasks, standing).distinct().toList()).stream()
            .filter(one -> one.action() != Action.CREATE_STREAM && !failed.contains(one))
            .toList();
    for (Entry entry : entries) {
      lineage.fills(entry).forEach(filled -> connect(rows, entry, filled));
      lineage.subjects(entry).forEach(written -> connect(effects, entry, written));
    }
  }

  private void connect(MutableGraph<QualifiedName> graph, Entry entry, QualifiedName written) {
    graph.addNode(written);
    lineage.reads(entry).forEach(read -> graph.putEdge(read, written));
  }

  /** The statements in their order, each followed by those inside it. */
  List<Entry> entries() {
    return entries;
  }

  List<Entry> entries(Action... actions) {
    return entries.stream().filter(one -> one.isAny(actions)).toList();
  }

  /** What statements of some kinds define or write. */
  List<QualifiedName> subjects(Action... actions) {
    return entries(actions).stream().flatMap(one -> lineage.subjects(one).stream()).toList();
  }

  /** The tables that it reads and does not fill. */
  List<QualifiedName> inputs() {
    Set<QualifiedName> names = new LinkedHashSet<>();
    for (Entry entry : entries) {
      lineage.reads(entry).stream()
          .filter(name -> !lineage.subjects(entry).contains(name) && !lineage.frees(entry, name))
          .forEach(names::add);
    }
    entries.stream()
        .filter(entry -> !duplicatesItsTable(entry) && !lineage.rewrites(entry))
        .forEach(entry -> names.removeAll(lineage.fills(entry)));
    return names.stream().filter(name -> lineage.is(name, Action.CREATE_TABLE)).toList();
  }

  /** A demonstration may do this to a source, to give its stream some rows. */
  private boolean duplicatesItsTable(Entry entry) {
    return entry.outline().copiesEveryRow()
        && lineage.subjects(entry).containsAll(lineage.reads(entry));
  }

  /** The tables and views that it leaves with new rows, each after those that feed it. */
  List<QualifiedName> outputs() {
    List<QualifiedName> filled = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      filled.removeIf(one -> lineage.fills(entry).contains(one) || lineage.frees(entry, one));
      if (!backsUp(entry, entries.subList(i + 1, entries.size()))) {
        filled.addAll(lineage.fills(entry));
      }
      if (entry.outline().swaps()) {
        filled.remove(lineage.swappedOut(entries.subList(0, i), entry));
      }
    }
    entries.stream()
        .filter(one -> one.outline().isTemporary())
        .forEach(one -> filled.removeAll(lineage.subjects(one)));
    // Of tables that feed each other, a stored one that is filled last comes last.
    filled.sort(
        Comparator.<QualifiedName, Integer>comparing(
                name -> -Graphs.reachableNodes(rows, name).size())
            .thenComparing(name -> !lineage.is(name, Action.CREATE_VIEW)));
    return filled;
  }

  /** Whether it clones or renames a table that is filled afterwards. */
  private boolean backsUp(Entry entry, List<Entry> later) {
    return !entry.outline().origins().isEmpty()
        && later.stream()
            .anyMatch(one -> !Collections.disjoint(lineage.fills(one), lineage.reads(entry)));
  }

  /** The tables that it updates or deletes from, but neither fills nor reads for another. */
  List<QualifiedName> unfilled() {
    return subjects(Action.UPDATE, Action.DELETE).stream()
        .filter(
            one ->
                !rows.nodes().contains(one) && effects.inDegree(one) > 0 && !inputs().contains(one))
        .toList();
  }

  /** Whether it makes every table afresh, and never reads what an earlier run wrote. */
  boolean isRebuild() {
    Set<QualifiedName> stale = new HashSet<>(subjects(Action.INSERT, Action.CREATE_TABLE));
    for (Entry entry : entries) {
      boolean isStanding = entry.isAny(Action.CREATE_VIEW, Action.CREATE_DYNAMIC_TABLE);
      if (!(isStanding || entry.outline().overwrites())
          || !lineage.streams(entry).isEmpty()
          || !Collections.disjoint(
              lineage.readsThroughViews(entry),
              entry.isAny(Action.CREATE_VIEW) ? Set.of() : stale)) {
        return false;
      }
      stale.removeAll(lineage.subjects(entry));
    }
    return !Graphs.hasCycle(effects);
  }

  boolean touches(QualifiedName table) {
    return effects.nodes().contains(table);
  }

  /** Whether it changes a table's rows in place. */
  boolean updates(QualifiedName table) {
    return entries.stream()
        .anyMatch(one -> one.outline().updates() && lineage.subjects(one).contains(table));
  }

  /** Whether anything but the definition of a view reads or writes an object. */
  boolean needs(QualifiedName name) {
    return entries.stream()
        .filter(one -> !one.isAny(Action.CREATE_VIEW))
        .anyMatch(
            one ->
                lineage.subjects(one).contains(name)
                    || lineage.readsThroughViews(one).contains(name)
                    || lineage.streams(one).contains(name));
  }

  /** The outputs that feed no other. */
  List<QualifiedName> ends() {
    return outputs().stream().filter(one -> Graphs.reachableNodes(rows, one).size() == 1).toList();
  }

  /** Whether some statements read what others fill. */
  boolean feeds(List<Entry> producers, List<Entry> consumers) {
    List<QualifiedName> read =
        lineage.expand(consumers).stream().flatMap(one -> lineage.reads(one).stream()).toList();
    return lineage.expand(producers).stream()
        .flatMap(one -> lineage.fills(one).stream())
        .anyMatch(filled -> read.stream().anyMatch(one -> feeds(filled, one)));
  }

  /** Whether the rows of one table can reach another. */
  boolean feeds(QualifiedName from, QualifiedName to) {
    return reaches(rows, from, to);
  }

  /** Whether a table depends on just one other, into which its rows then go straight back. */
  boolean isFedOnlyByWhatItFeeds(QualifiedName table) {
    return touches(table)
        && effects.inDegree(table) == 1
        && rows.nodes().contains(table)
        && rows.successors(table).containsAll(effects.predecessors(table));
  }

  /** Those of some tables that affect another; all, if only variables can carry their values. */
  List<QualifiedName> affecting(List<QualifiedName> tables, QualifiedName other) {
    List<QualifiedName> seen = tables.stream().filter(one -> reaches(effects, one, other)).toList();
    return seen.isEmpty()
        ? tables
        : tables.stream().filter(one -> seen.contains(one) || isReadIntoVariable(one)).toList();
  }

  /** Some inputs, without those that are only read into variables, unless all of them are. */
  List<QualifiedName> withoutControlTables(List<QualifiedName> inputs) {
    List<QualifiedName> outputs = outputs();
    List<QualifiedName> direct =
        inputs.stream()
            .filter(one -> outputs.stream().anyMatch(output -> reaches(effects, one, output)))
            .toList();
    return direct.isEmpty() ? inputs : direct;
  }

  private boolean isReadIntoVariable(QualifiedName table) {
    return entries(Action.READ, Action.CONTROL, Action.BLOCK, Action.CREATE_PROCEDURE).stream()
        .anyMatch(one -> lineage.readsThroughViews(one).contains(table));
  }

  private static boolean reaches(Graph<QualifiedName> graph, QualifiedName from, QualifiedName to) {
    return graph.nodes().contains(from) && Graphs.reachableNodes(graph, from).contains(to);
  }

  /** The writes that read a stream which a later one reads too. */
  Set<Outline> earlyConsumers() {
    Set<Outline> early = new HashSet<>();
    Set<QualifiedName> readLater = new HashSet<>();
    for (Entry entry :
        Lists.reverse(entries(Action.INSERT, Action.UPDATE, Action.DELETE, Action.CREATE_TABLE))) {
      Set<QualifiedName> streams = lineage.streams(entry);
      if (!Collections.disjoint(streams, readLater)) {
        early.add(entry.outline());
      }
      readLater.addAll(streams);
    }
    return early;
  }

  /** Each COPY into one of some tables, and what empties the table for it. */
  Set<Entry> fileLoads(List<QualifiedName> tables) {
    Set<Entry> loads = new HashSet<>();
    for (int i = 0; i < entries.size(); i++) {
      List<QualifiedName> table = lineage.subjects(entries.get(i));
      if (entries.get(i).action() == Action.COPY && tables.containsAll(table)) {
        loads.add(entries.get(i));
        entries.subList(0, i).stream()
            .filter(
                one ->
                    one.isAny(Action.DELETE, Action.CREATE_TABLE)
                        && lineage.subjects(one).equals(table))
            .forEach(loads::add);
      }
    }
    return loads;
  }
}
