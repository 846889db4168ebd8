package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.api.lineage.ColumnInputs;
import dev.varve.sql.internal.api.lineage.ColumnPath;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.TargetTable.Keeps;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.ResultColumn;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the columns of a target that show attributes, and which of them are plain copies. */
final class ValueReader {
  private final PipelineDraft draft;
  private final Rehearsal rehearsal;
  private final Sources sources;
  private final ValueSweep sweep;
  private final Observed first;
  private final Setting setting;
  private final List<String> notes = new ArrayList<>();

  /**
   * @param first the target after one change
   */
  ValueReader(
      PipelineDraft draft, Rehearsal rehearsal, ValueSweep sweep, Observed first, Setting setting) {
    this.setting = setting;
    this.draft = draft;
    this.rehearsal = rehearsal;
    this.sources = rehearsal.sources();
    this.sweep = sweep;
    this.first = first;
  }

  /** How each column that is not a plain copy differs. */
  List<String> notes() {
    return notes;
  }

  /** The columns that depend on attributes, and on nothing else. */
  List<Shown> among(List<ResultColumn> columns) {
    List<Shown> values = new ArrayList<>();
    for (ResultColumn column : columns) {
      SourceField copied = draft.copies().get(column);
      Set<SourceField> fields = new LinkedHashSet<>(draft.dependencies().get(column));
      fields.addAll(sweep.dependencies().get(column));
      sources.tables().stream()
          .flatMap(table -> Stream.ofNullable(table.marker()))
          .forEach(marker -> fields.remove(marker.field()));
      List<SourceField> judged =
          fields.stream()
              .filter(one -> sources.attributes().contains(one) && !draft.stated().ignores(one))
              .toList();
      Optional<SourceField> missed =
          namesake(column).filter(one -> draft.isTraced() && misses(column, one));
      if (copied != null) {
        values.add(
            new Shown(column, sources.isUnion() ? judged : List.of(copied), true, Keeps.HISTORY));
      } else if (missed.isPresent()) {
        values.add(Shown.copy(column, missed.get()));
      } else if (draft.isTraced() && !judged.isEmpty() && isJudged(column, fields, judged)) {
        values.add(shown(column, judged));
      }
    }
    return values;
  }

  private Optional<SourceField> namesake(ResultColumn column) {
    return sources.attributes().stream()
        .filter(one -> one.name().equalsIgnoreCase(column.name()) && !draft.stated().ignores(one))
        .filter(one -> !sources.isSeveral())
        .findFirst();
  }

  /** Whether a column is never filled from the field of its name, or has swapped with another. */
  private boolean misses(ResultColumn column, SourceField namesake) {
    Set<SourceField> fields = draft.dependencies().get(column);
    if (!draft.dependencies().containsValue(namesake)) {
      return fields.isEmpty()
          && first.cell(column) == null
          && !setting.uses().inputs().isScreened(column.name())
          && !sweep.dependencies().containsValue(namesake);
    }
    return !fields.contains(namesake)
        && draft.columns().stream()
            .anyMatch(
                other ->
                    draft.dependencies().get(other).equals(Set.of(namesake))
                        && namesake(other).map(Set::of).equals(Optional.of(fields)));
  }

  /** A column that also depends on the key is judged only if nothing else shows its fields. */
  private boolean isJudged(ResultColumn column, Set<SourceField> fields, List<SourceField> judged) {
    if (isForeignKey(column, judged)) {
      return false;
    } else if (judged.size() == fields.size()) {
      return !rehearsal.timetable().isNear(first.cell(column)) && !followsClock(column);
    }
    Set<SourceField> keys =
        sources.tables().stream().flatMap(one -> one.key().stream()).collect(toSet());
    Set<SourceField> others = Sets.difference(fields, Set.copyOf(judged));
    boolean isOnlyShownHere =
        judged.stream()
            .anyMatch(one -> Multimaps.filterValues(draft.dependencies(), one::equals).size() == 1);
    return isOnlyShownHere && keys.containsAll(others);
  }

  /** Whether it holds a number that the step draws for another table, which may be any. */
  private boolean isForeignKey(ResultColumn column, List<SourceField> fields) {
    ColumnInputs given = setting.uses().inputs();
    return given.holdsDrawnNumber(column.name())
        && Stream.concat(
                fields.stream().map(SourceField::path),
                setting.lookups().stream()
                    .flatMap(lookup -> setting.columnsOf(lookup).stream())
                    .map(one -> ColumnPath.of(one.name())))
            .noneMatch(path -> given.comesFrom(column.name(), path));
  }

  /** Whether the same row gives another cell when it is loaded later, as an age does. */
  private boolean followsClock(ResultColumn column) {
    Observed later =
        rehearsal.run(
            List.of(List.of(), rehearsal.set(rehearsal.keys(1).get(0), rehearsal.row(0))));
    return !later.isEmpty() && !Objects.equals(later.cell(column), first.cell(column));
  }

  private Shown shown(ResultColumn column, List<SourceField> fields) {
    List<SourceField> own =
        sources.isUnion()
            ? fields.stream().filter(sources.first().attributes()::contains).toList()
            : fields;
    Optional<String> alteration =
        own.size() == 1
            ? sweep.alteration(column, own.get(0))
            : Optional.of(
                CellText.shownTogether(
                        own.stream()
                            .map(one -> rehearsal.row(0).get(sources.attributes().indexOf(one)))
                            .toList())
                    + " gives "
                    + CellText.shown(first.cell(column)));
    alteration.ifPresent(
        how ->
            notes.add(
                "%s comes from %s: %s"
                    .formatted(column.label(), String.join(", ", SourceField.labels(own)), how)));
    return new Shown(column, fields, alteration.isEmpty(), Keeps.HISTORY);
  }

  /** With what a description says that it keeps. */
  Shown asStated(Shown shown) {
    if (draft.stated().overwrites(draft.target(), draft.table(), shown.column())) {
      return shown.keeping(Keeps.LATEST);
    }
    return shown.fields().stream().allMatch(draft.stated()::tracks)
        ? shown
        : shown.keeping(Keeps.LAST_IN_VERSION);
  }
}
