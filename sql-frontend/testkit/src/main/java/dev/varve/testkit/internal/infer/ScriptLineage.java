package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.script.SqlScript;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What each statement of some SQL reads and writes, with every name completed. */
final class ScriptLineage {
  /**
   * A statement, and where it stands.
   *
   * @param part the outermost statement that holds it
   * @param home the database and schema that complete its names
   */
  record Entry(Outline outline, SqlScript.Part part, QualifiedName home) {
    Action action() {
      return outline.action();
    }

    boolean isAny(Action... actions) {
      return Arrays.asList(actions).contains(action());
    }

    boolean writesRows() {
      return isAny(Action.INSERT, Action.UPDATE, Action.DELETE);
    }

    boolean addsFixedRows() {
      return outline.reads().isEmpty() && (action() == Action.INSERT || outline.hasQuery());
    }

    String place() {
      return part.file() + ":" + part.locate(outline.position()).line();
    }
  }

  private static final Set<Action> RELATIONS =
      Sets.immutableEnumSet(
          Action.CREATE_TABLE,
          Action.CREATE_VIEW,
          Action.CREATE_STREAM,
          Action.CREATE_DYNAMIC_TABLE,
          Action.CREATE_SNAPSHOT);

  private final Map<QualifiedName, Entry> relations = new LinkedHashMap<>();
  private final Set<Entry> firstDefinitions = new HashSet<>();
  private final Map<QualifiedName, Entry> procedures = new LinkedHashMap<>();
  private final ListMultimap<Outline, Entry> traced = ArrayListMultimap.create();

  /** The tables that a task fills with samples, and those that it draws them from. */
  private final Set<QualifiedName> simulated = new HashSet<>();

  /** Notes what a statement defines. */
  void define(Entry entry) {
    if (entry.action() == Action.CREATE_TASK) {
      for (Entry inner : expand(entry)) {
        if (inner.outline().addsASample()) {
          simulated.addAll(subjects(inner));
          inner.outline().reads().forEach(name -> simulated.add(find(name, inner.home())));
        }
      }
    }
    for (QualifiedName name : entry.outline().subjects()) {
      if (RELATIONS.contains(entry.action())) {
        if (relations.put(complete(name, entry.home()), entry) == null) {
          firstDefinitions.add(entry);
        }
      } else if (entry.action() == Action.CREATE_PROCEDURE) {
        procedures.put(complete(name, entry.home()), entry);
      }
    }
  }

  /** Notes a statement that another was seen to run, such as dynamic SQL. */
  void trace(Entry outer, Entry inner) {
    if (expand(outer).stream().noneMatch(known -> known.outline().equals(inner.outline()))) {
      traced.put(outer.outline(), inner);
    }
  }

  boolean wasTraced(Entry entry) {
    return traced.containsValue(entry);
  }

  Map<QualifiedName, Entry> procedures() {
    return procedures;
  }

  /** The statements that define tables, views and streams, in their order. */
  Map<QualifiedName, Entry> relations() {
    return relations;
  }

  boolean isFirstDefinition(Entry entry) {
    return firstDefinitions.contains(entry);
  }

  boolean is(QualifiedName name, Action... kinds) {
    Entry definition = relations.get(name);
    return definition != null && definition.isAny(kinds);
  }

  /** A statement, those inside it, and those of the procedures that they call. */
  List<Entry> expand(Entry entry) {
    List<Entry> all = new ArrayList<>();
    expand(entry, new HashSet<>(), all);
    return all;
  }

  List<Entry> expand(List<Entry> entries) {
    return entries.stream().flatMap(entry -> expand(entry).stream()).toList();
  }

  private void expand(Entry entry, Set<Outline> seen, List<Entry> all) {
    if (!seen.add(entry.outline())) {
      return;
    }
    QualifiedName home = entry.home();
    if (entry.isAny(Action.CREATE_TASK, Action.CREATE_PROCEDURE)) {
      home =
          entry.outline().subjects().stream()
              .map(n -> schemaOf(complete(n, entry.home())))
              .findAny()
              .orElse(home);
    }
    for (Outline inner : entry.outline().flattened()) {
      Entry nested = new Entry(inner, entry.part(), home);
      all.add(nested);
      if (inner.action() == Action.CALL) {
        subjects(nested).stream()
            .flatMap(name -> Stream.ofNullable(procedures.get(name)))
            .forEach(procedure -> expand(procedure, seen, all));
      }
    }
    all.addAll(traced.get(entry.outline()));
  }

  List<QualifiedName> subjects(Entry entry) {
    Set<QualifiedName> known = (entry.action() == Action.CALL ? procedures : relations).keySet();
    return entry.outline().subjects().stream()
        .map(name -> find(name, entry.home(), known))
        .toList();
  }

  /**
   * The tables and views that it reads, with its table in the place of a stream. A clone that first
   * defines a table counts as taking only the columns, and made-up rows come from nowhere.
   */
  Set<QualifiedName> reads(Entry entry) {
    Set<QualifiedName> names = new LinkedHashSet<>();
    if (makesUpRows(entry)) {
      return names;
    }
    if (!isFirstDefinition(entry)) {
      entry.outline().origins().forEach(name -> names.add(find(name, entry.home())));
    }
    for (QualifiedName written : entry.outline().reads()) {
      QualifiedName name = find(written, entry.home(), relations.keySet());
      if (is(name, Action.CREATE_STREAM) && !entry.equals(relations.get(name))) {
        names.addAll(reads(requireNonNull(relations.get(name))));
      } else {
        names.add(name);
      }
    }
    return names;
  }

  private boolean makesUpRows(Entry entry) {
    return entry.outline().addsASample()
        || (entry.action() == Action.CREATE_TABLE
            && subjects(entry).stream().anyMatch(simulated::contains));
  }

  /** The table of which a CREATE OR REPLACE makes this one a clone, if any. */
  List<QualifiedName> origins(QualifiedName table) {
    return Stream.ofNullable(relations.get(table))
        .filter(one -> one.outline().saysOrReplace())
        .flatMap(one -> one.outline().origins().stream().map(name -> find(name, one.home())))
        .toList();
  }

  /** The streams that it reads, directly or through views. */
  Set<QualifiedName> streams(Entry entry) {
    Stream<Entry> views =
        readsThroughViews(entry).stream()
            .filter(name -> is(name, Action.CREATE_VIEW))
            .map(name -> requireNonNull(relations.get(name)));
    return Stream.concat(Stream.of(entry), views)
        .flatMap(one -> one.outline().reads().stream().map(name -> find(name, one.home())))
        .filter(name -> is(name, Action.CREATE_STREAM))
        .collect(toSet());
  }

  /** The tables and views to which it adds rows. */
  List<QualifiedName> fills(Entry entry) {
    boolean fills =
        entry.isAny(Action.INSERT, Action.RENAME)
            || (RELATIONS.contains(entry.action())
                && entry.action() != Action.CREATE_STREAM
                && !reads(entry).isEmpty());
    return fills ? subjects(entry) : List.of();
  }

  /** Whether running it writes a table from others. */
  boolean loads(Entry entry) {
    return (entry.writesRows() || entry.isAny(Action.CREATE_TABLE, Action.CALL, Action.BLOCK))
        && !written(List.of(entry)).isEmpty()
        && expand(entry).stream().anyMatch(one -> !subjects(one).containsAll(reads(one)));
  }

  /** The tables that some statements create or write. */
  Set<QualifiedName> written(List<Entry> entries) {
    return expand(entries).stream()
        .filter(one -> one.writesRows() || one.isAny(Action.CREATE_TABLE))
        .flatMap(one -> subjects(one).stream())
        .collect(toSet());
  }

  boolean shareASubject(Entry one, Entry other) {
    return !Collections.disjoint(subjects(one), subjects(other));
  }

  /** Whether it replaces a table's rows by a query on that table alone, as to drop duplicates. */
  boolean rewrites(Entry entry) {
    return entry.outline().overwrites() && reads(entry).equals(Set.copyOf(subjects(entry)));
  }

  /** Whether it drops a table or renames it to something else. */
  boolean frees(Entry entry, QualifiedName table) {
    return entry.isAny(Action.DROP)
        ? subjects(entry).contains(table)
        : entry.isAny(Action.RENAME) && reads(entry).contains(table);
  }

  /** Of two swapped tables, the one that was written last. The swap leaves it the old rows. */
  QualifiedName swappedOut(List<Entry> earlier, Entry swap) {
    List<QualifiedName> pair = subjects(swap);
    return Streams.findLast(
            expand(earlier).stream().flatMap(one -> subjects(one).stream()).filter(pair::contains))
        .orElse(pair.get(pair.size() - 1));
  }

  /** Whether a stream watches a table, directly or through views. */
  boolean isStreamed(QualifiedName table) {
    return relations.values().stream()
        .anyMatch(
            one -> one.action() == Action.CREATE_STREAM && readsThroughViews(one).contains(table));
  }

  Set<QualifiedName> readsThroughViews(Entry entry) {
    Set<QualifiedName> names = new LinkedHashSet<>(reads(entry));
    for (int size = 0; size < names.size(); ) {
      size = names.size();
      for (QualifiedName name : List.copyOf(names)) {
        if (is(name, Action.CREATE_VIEW)) {
          names.addAll(reads(requireNonNull(relations.get(name))));
        }
      }
    }
    return names;
  }

  /** The object that a name means: the one in the home schema, or else the last that fits. */
  QualifiedName find(QualifiedName name, QualifiedName home) {
    return find(name, home, relations.keySet());
  }

  private static QualifiedName find(
      QualifiedName name, QualifiedName home, Set<QualifiedName> known) {
    QualifiedName full = complete(name, home);
    int size = name.parts().size();
    return known.contains(full) || size > 2
        ? full
        : Streams.findLast(
                known.stream().filter(one -> one.parts().subList(3 - size, 3).equals(name.parts())))
            .orElse(full);
  }

  private static QualifiedName complete(QualifiedName name, QualifiedName home) {
    List<String> parts =
        new ArrayList<>(home.parts().subList(0, Math.max(0, 3 - name.parts().size())));
    parts.addAll(name.parts());
    return new QualifiedName(parts);
  }

  private static QualifiedName schemaOf(QualifiedName full) {
    return new QualifiedName(full.parts().subList(0, 2));
  }
}
