package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.toSet;

import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import dev.varve.testkit.internal.script.InvalidInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Divides a plain script into its set-up and its load.
 *
 * <p>Scripts often demonstrate themselves: rows go into the source, the load runs, more rows go in,
 * and it runs again. The load is what follows the last such rows.
 */
final class ScriptSplitter {
  private final List<Entry> script;
  private final ScriptLineage lineage;
  private final Set<QualifiedName> sources;
  private final WorkTables workTables;
  private final List<Entry> step = new ArrayList<>();

  ScriptSplitter(List<Entry> script, ScriptLineage lineage, Set<QualifiedName> sources) {
    this.script = script;
    this.lineage = lineage;
    this.sources = sources;
    List<Entry> segment = lastSegment();
    workTables = new WorkTables(segment, lineage, sources);
    for (int i = 0; i < segment.size(); i++) {
      Entry entry = segment.get(i);
      if (workTables.repeats(entry) || repeats(entry, segment.subList(i + 1, segment.size()))) {
        step.add(entry);
      }
    }
    if (step.stream().noneMatch(this::isLoad)) {
      step.clear();
    }
    refuseRedefinedViews();
  }

  /** Views are made once, so an earlier load would read the later definition. */
  private void refuseRedefinedViews() {
    for (Entry load : step) {
      List<Entry> earlier = script.subList(0, script.indexOf(load));
      for (QualifiedName view : lineage.readsThroughViews(load)) {
        Entry last = lineage.relations().get(view);
        if (last != null
            && last.isAny(Action.CREATE_VIEW)
            && !earlier.contains(last)
            && earlier.stream()
                .filter(one -> lineage.subjects(one).contains(view))
                .noneMatch(one -> one.part().text().equals(last.part().text()))
            && touches(earlier, last, Action.CREATE_VIEW)) {
          throw new InvalidInput(
              "%s: This replaces a view that the load reads at %s. Give each view a name of its own."
                  .formatted(last.place(), load.place()));
        }
      }
    }
  }

  /**
   * The statements of the script that run for each batch. Tasks and refreshes are not among them.
   */
  List<Entry> step() {
    return step;
  }

  /**
   * The statements that run once.
   *
   * @param demonstrates whether to keep the sources' fixed rows, and the loads of them
   */
  List<Entry> setup(boolean demonstrates) {
    List<Entry> setup = new ArrayList<>();
    for (int i = 0; i < script.size(); i++) {
      Entry entry = script.get(i);
      boolean keeps =
          switch (entry.action()) {
            case READ, FILES, MOVE_CLOCK, SCHEDULE -> false;
            case DROP ->
                step.contains(entry)
                    || touches(script.subList(i + 1, script.size()), entry, Action.values());
            case INSERT, UPDATE, DELETE, COPY, CALL, BLOCK ->
                !step.contains(entry) && (demonstrates || !(writesSource(entry) || isLoad(entry)));
            default -> true;
          };
      if (keeps) {
        setup.add(entry);
      }
    }
    return setup;
  }

  /** Whether the script empties a source before it puts new rows in. */
  boolean replaces(QualifiedName source) {
    boolean emptied = false;
    for (Entry entry : script) {
      if (lineage.subjects(entry).contains(source)) {
        if (emptied && entry.isAny(Action.INSERT, Action.COPY)) {
          return true;
        }
        emptied = entry.action() == Action.DELETE && !entry.outline().picksByConstant();
      }
    }
    return false;
  }

  /** Whether it writes a table from others. */
  private boolean isLoad(Entry entry) {
    if (!entry.isAny(
        Action.INSERT,
        Action.UPDATE,
        Action.DELETE,
        Action.CREATE_TABLE,
        Action.CALL,
        Action.BLOCK)) {
      return false;
    }
    List<Entry> all = lineage.expand(entry);
    Set<QualifiedName> written = written(List.of(entry));
    return !sources.containsAll(written)
        && all.stream().anyMatch(one -> !lineage.subjects(one).containsAll(lineage.reads(one)));
  }

  private boolean writesSource(Entry entry) {
    return !Collections.disjoint(lineage.subjects(entry), sources);
  }

  /** The statements between the demonstration's last change to a source and its next, if any. */
  private List<Entry> lastSegment() {
    List<Entry> last = List.of();
    boolean hasRows = false;
    int start = 0;
    for (int i = 0; i <= script.size(); i++) {
      Entry entry = i < script.size() ? script.get(i) : null;
      boolean adds =
          entry != null
              && writesSource(entry)
              && entry.isAny(Action.INSERT, Action.COPY)
              && !lineage.rewrites(entry);
      hasRows |= adds;
      if (entry == null
          || adds
          || (hasRows && writesSource(entry) && entry.outline().picksByConstant())) {
        List<Entry> segment = script.subList(start, i);
        last = segment.stream().anyMatch(this::isLoad) ? segment : last;
        start = i + 1;
      } else if (migrates(entry, script.subList(start, i), script.subList(i, script.size()))) {
        last = List.of();
        start = i + 1;
      }
    }
    return last;
  }

  /** Whether it gives a loaded table a column for a later load, so that the earlier ran once. */
  private boolean migrates(Entry entry, List<Entry> earlier, List<Entry> later) {
    List<Entry> loads = earlier.stream().filter(this::isLoad).toList();
    return entry.outline().addsColumn()
        && touches(loads, entry, Action.INSERT)
        && !touches(loads, entry, Action.CREATE_TABLE)
        && later.stream().anyMatch(one -> one.isAny(Action.CREATE_TASK) || isLoad(one));
  }

  /** Whether a statement of the last segment belongs to every run. */
  private boolean repeats(Entry entry, List<Entry> rest) {
    if (isLoad(entry)) {
      return !isInitialLoad(entry, rest) && rest.stream().noneMatch(later -> isSame(later, entry));
    }
    boolean begun = step.stream().anyMatch(this::isLoad);
    if (lineage.rewrites(entry)) {
      return begun || leadsToLoad(entry, rest);
    }
    return switch (entry.action()) {
      case CONTROL -> true;
      case ALTER_TABLE -> touches(step, entry, Action.CREATE_TABLE);
      case USE, INSERT, CALL, BLOCK -> begun;
      case UPDATE, DELETE ->
          (begun || leadsToLoad(entry, rest))
              && !touches(
                  rest.stream().filter(one -> !isLoad(one) && !one.outline().swaps()).toList(),
                  entry,
                  Action.INSERT);
      case CREATE_TABLE -> entry.outline().isTemporary() && !writesSource(entry);
      default -> false;
    };
  }

  private boolean isSame(Entry one, Entry other) {
    return one.part().text().equals(other.part().text())
        && one.outline().subjects().equals(other.outline().subjects())
        && one.outline().reads().equals(other.outline().reads());
  }

  /** Whether a write before the first load prepares it, and is no reset of the set-up. */
  private boolean leadsToLoad(Entry entry, List<Entry> rest) {
    boolean emptiesSource = writesSource(entry) && entry.outline().empties();
    return !emptiesSource
        && rest.stream()
            .takeWhile(one -> !isLoad(one))
            .noneMatch(
                one ->
                    one.isAny(Action.CREATE_PROCEDURE, Action.CREATE_STREAM, Action.CREATE_TASK));
  }

  /** Whether a load only gives its first rows to a table that other statements then maintain. */
  private boolean isInitialLoad(Entry entry, List<Entry> rest) {
    Set<QualifiedName> tables = written(List.of(entry));
    List<Entry> tasks = script.stream().filter(one -> one.action() == Action.CREATE_TASK).toList();
    if (written(tasks).containsAll(tables)) {
      return true;
    }
    List<Entry> loads = rest.stream().filter(this::isLoad).toList();
    boolean refilled =
        lineage.expand(loads).stream()
            .anyMatch(
                one -> one.action() == Action.INSERT && lineage.subjects(one).containsAll(tables));
    if (entry.action() == Action.CREATE_TABLE) {
      return (refilled || tables.stream().anyMatch(one -> workTables.isReplacedAfter(entry, one)))
          && !entry.outline().isTemporary();
    }
    boolean precedesDefinitions =
        rest.stream()
            .takeWhile(one -> !isLoad(one))
            .anyMatch(one -> one.isAny(Action.CREATE_PROCEDURE, Action.CREATE_STREAM));
    boolean isFirstWrite = Collections.disjoint(written(step), tables);
    return refilled && (precedesDefinitions || (isFirstWrite && entry.outline().copiesEveryRow()));
  }

  private Set<QualifiedName> written(List<Entry> entries) {
    return lineage.expand(entries).stream()
        .filter(one -> one.isAny(Action.INSERT, Action.UPDATE, Action.DELETE, Action.CREATE_TABLE))
        .flatMap(one -> lineage.subjects(one).stream())
        .collect(toSet());
  }

  /** Whether any of some statements, other than a DROP, is about the same object as another. */
  private boolean touches(List<Entry> entries, Entry other, Action... actions) {
    return entries.stream()
        .anyMatch(
            one ->
                one.isAny(actions)
                    && one.action() != Action.DROP
                    && !Collections.disjoint(lineage.subjects(one), lineage.subjects(other)));
  }
}
