package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import dev.varve.testkit.internal.script.InvalidInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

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

  ScriptSplitter(ScriptSurvey survey, Set<QualifiedName> sources) {
    this.script = survey.script();
    this.lineage = survey.lineage();
    this.sources = sources;
    List<Entry> segment = lastSegment(survey.migrated());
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

  /** Whether it writes a table, other than a source, from others. */
  private boolean isLoad(Entry entry) {
    return lineage.loads(entry) && !sources.containsAll(lineage.written(List.of(entry)));
  }

  private boolean writesSource(Entry entry) {
    return !Collections.disjoint(lineage.subjects(entry), sources);
  }

  /** The statements between the demonstration's last change to a source and its next, if any. */
  private List<Entry> lastSegment(int migrated) {
    List<Entry> last = List.of();
    // A streamed source is edited by hand even if its rows come from outside the script.
    boolean hasRows = sources.stream().allMatch(lineage::isStreamed);
    int start = 0;
    for (int i = 0; i <= script.size(); i++) {
      Entry entry = i < script.size() ? script.get(i) : null;
      boolean adds =
          entry != null
              && writesSource(entry)
              && entry.isAny(Action.INSERT, Action.COPY)
              && !lineage.rewrites(entry);
      hasRows |= adds || (entry != null && writesSource(entry) && entry.outline().hasQuery());
      if (entry == null
          || adds
          || (hasRows && writesSource(entry) && entry.outline().picksByConstant())) {
        List<Entry> segment = script.subList(start, i);
        last = segment.stream().anyMatch(this::isLoad) ? segment : last;
        start = i + 1;
      } else if (i + 1 == migrated) {
        last = List.of();
        start = i + 1;
      }
    }
    return last;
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
    return !isReset(entry, rest)
        && rest.stream()
            .takeWhile(one -> !isLoad(one))
            .noneMatch(
                one ->
                    one.isAny(Action.CREATE_PROCEDURE, Action.CREATE_STREAM, Action.CREATE_TASK));
  }

  /** Whether it empties a source, or along with one a table that is no work table. */
  private boolean isReset(Entry entry, List<Entry> rest) {
    boolean isWorkTable =
        !writesSource(entry)
            && lineage.expand(rest).stream()
                .anyMatch(
                    one ->
                        lineage.loads(one)
                            && !lineage.shareASubject(one, entry)
                            && !Collections.disjoint(
                                lineage.readsThroughViews(one), lineage.subjects(entry)));
    int place = script.indexOf(entry);
    return !isWorkTable
        && Stream.of(
                Lists.reverse(script.subList(0, place + 1)), script.subList(place, script.size()))
            .flatMap(side -> side.stream().takeWhile(one -> one.outline().empties()))
            .anyMatch(this::writesSource);
  }

  /** Whether a load only gives its first rows to a table that other statements then maintain. */
  private boolean isInitialLoad(Entry entry, List<Entry> rest) {
    Set<QualifiedName> tables = lineage.written(List.of(entry));
    List<Entry> tasks = script.stream().filter(one -> one.action() == Action.CREATE_TASK).toList();
    if (lineage.written(tasks).containsAll(tables)) {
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
    boolean isFirstWrite = Collections.disjoint(lineage.written(step), tables);
    return refilled && (precedesDefinitions || (isFirstWrite && entry.outline().copiesEveryRow()));
  }

  /** Whether any of some statements, other than a DROP, is about the same object as another. */
  private boolean touches(List<Entry> entries, Entry other, Action... actions) {
    return entries.stream()
        .anyMatch(
            one ->
                one.isAny(actions)
                    && one.action() != Action.DROP
                    && lineage.shareASubject(one, other));
  }
}
