package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.TargetSpec;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.run.ColumnFinder;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.CurrentFlag;
import dev.varve.testkit.internal.run.TargetTable.Mark;
import dev.varve.testkit.internal.run.TargetTable.Periods;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.run.TargetTable.Tombstone;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gives each column of a target its role, from its description and from rehearsals. */
final class TargetReader {
  private final Setting setting;
  private final PipelineDraft draft;
  private final TargetSpec spec;
  private final Places places;
  private final Rehearsal rehearsal;
  private final Sources sources;
  private final List<Shown> key;
  private final Observed first;
  private final Observed pair;
  private final Observed deleted;
  private final Versions versions;
  private final ValueSweep sweep;
  private final List<ResultColumn> free;
  private final ValueReader valueReader;

  TargetReader(
      Setting setting,
      PipelineDraft draft,
      PipelineSpec spec,
      Rehearsal rehearsal,
      List<Shown> key) {
    this.setting = setting;
    this.draft = draft;
    this.spec = spec.target();
    this.places = spec.places();
    this.rehearsal = rehearsal;
    this.sources = rehearsal.sources();
    this.key = key;
    this.first = rehearsal.after(rehearsal.row(0));
    this.pair =
        rehearsal.run(
            List.of(
                rehearsal.keys(2).stream()
                    .flatMap(one -> rehearsal.set(one, rehearsal.row(0)).stream())
                    .toList()));
    this.deleted =
        sources.tables().stream().anyMatch(SourceTable::canDelete)
            ? rehearsal.afterDeletion()
            : new Observed(List.of(), List.of(), Optional.empty());
    this.versions =
        Versions.of(
            first,
            sources.attributes().isEmpty()
                ? deleted
                : rehearsal.after(rehearsal.row(0), rehearsal.row(1)));
    this.sweep =
        new ValueSweep(
            rehearsal,
            key.stream().allMatch(Shown::isCopy),
            draft.columns().stream().filter(one -> MarkReader.varies(pair, one)).collect(toSet()));
    this.valueReader = new ValueReader(draft, rehearsal, sweep, first, setting);
    this.free = new ArrayList<>(draft.columns());
    key.forEach(shown -> free.remove(shown.column()));
  }

  ValueSweep sweep() {
    return sweep;
  }

  /** How each column that is not a plain copy differs, and what a deletion fails to record. */
  List<String> notes(TargetTable target) {
    List<String> notes = new ArrayList<>(valueReader.notes());
    if (target.periods() != null
        && !target.hasEnds()
        && target.tombstone() == null
        && deleted.rows().size() == 1
        && !first.differences(deleted).isEmpty()) {
      notes.add(
          first.differences(deleted).stream()
              .map(ResultColumn::label)
              .collect(
                  joining(", ", "a deletion only sets ", " in the old row, so no period ends")));
    }
    return notes;
  }

  TargetTable read(Set<ZoneId> zones) {
    ColumnFinder finder = new ColumnFinder(draft.target(), draft.table(), places);
    PeriodReader periodReader =
        new PeriodReader(draft, sources, versions, zones, setting.uses(), places);
    Validity validity = spec.validity();
    Periods periods = validity == null ? null : take(periodReader.stated(validity, finder));
    List<Mark> marks = new ArrayList<>();
    if (validity != null && validity.isCurrent() != null) {
      marks.add(statedFlag(take(finder.claim("target.is_current", validity.isCurrent()))));
    }
    Tombstone tombstone =
        spec.deleted() == null
            ? null
            : statedTombstone(take(finder.claim("target.deleted", spec.deleted())), deleted);
    List<Shown> values = valueReader.among(free);
    values.forEach(shown -> take(shown.column()));
    Optional<CurrentFlag> versionFlag =
        spec.strict()
            ? Optional.empty()
            : VersionFlagReader.among(free, versions, draft.timetable());
    Observed leftByDeletion = deleted;
    if (versionFlag.isPresent()) {
      CurrentFlag flag = versionFlag.get();
      marks.add(flag);
      take(flag.column());
      leftByDeletion =
          deleted.keeping(row -> flag.says(row.get(flag.column().name())).orElse(false));
    } else if (!spec.strict()) {
      refuseAJournal();
      boolean overwrites = values.stream().anyMatch(one -> versions.altered(one.column()));
      periods = periodReader.observed(free, overwrites, deleted);
      if (periods != null) {
        take(periods);
      }
    }
    if (draft.isTraced()) {
      ValueRoles roles =
          new ValueRoles(
              draft, rehearsal, first, values, periods != null || versionFlag.isPresent());
      values = roles.judged();
      free.addAll(roles.unjudged());
      for (ResultColumn column : List.copyOf(free)) {
        roles
            .previousValue(column)
            .filter(unused -> versionFlag.isEmpty())
            .ifPresent(
                mark -> {
                  take(column);
                  marks.add(mark);
                });
      }
    }
    MarkReader markReader = new MarkReader(setting, draft, rehearsal, versions, periods, pair);
    if (tombstone == null && !first.isEmpty()) {
      tombstone =
          markReader.tombstone(
              free.stream().filter(one -> !showsAttribute(one)).toList(), leftByDeletion);
      if (tombstone != null) {
        take(tombstone.column());
      }
    }
    marks.addAll(
        markReader.marks(bookkeepers(), marks.stream().anyMatch(CurrentFlag.class::isInstance)));
    marks.forEach(mark -> take(mark.column()));
    marks.sort(Comparator.comparing(mark -> draft.columns().indexOf(mark.column())));
    return new TargetTable(
        draft.target(),
        key,
        values.stream().map(valueReader::asStated).toList(),
        periods,
        tombstone,
        marks,
        List.copyOf(free));
  }

  /** A copy of a stream's rows, with both halves of each update, is no history. */
  private void refuseAJournal() {
    if (free.stream().anyMatch(one -> setting.uses().inputs().recordsActions(one.name()))
        && free.stream().noneMatch(versions::altered)
        && rehearsal.after(rehearsal.row(0), rehearsal.row(1)).rows().size() > 2) {
      throw new NothingArrives(
          places.unclear("target.table", draft.target() + " is a journal of a stream's rows."),
          true);
    }
  }

  /** A flag that must say yes on open rows, in the spelling that the target is seen to use. */
  private CurrentFlag statedFlag(ResultColumn column) {
    Object open = versions.first(column);
    return Boolean.TRUE.equals(Kind.BOOLEAN.cellIfAny(open))
            && Boolean.FALSE.equals(Kind.BOOLEAN.cellIfAny(versions.old(column)))
        ? new CurrentFlag(column, requireNonNull(open), versions.old(column))
        : new CurrentFlag(column, true, false);
  }

  /** A flag that must say yes on the row of a deletion, in the spelling that it is seen to use. */
  private static Tombstone statedTombstone(ResultColumn column, Observed deleted) {
    return new Tombstone(
        column,
        deleted.rows().stream()
            .flatMap(row -> Stream.ofNullable(row.get(column.name())))
            .filter(cell -> Boolean.TRUE.equals(Kind.BOOLEAN.cellIfAny(cell)))
            .findFirst()
            .orElse(true));
  }

  private boolean showsAttribute(ResultColumn column) {
    return sweep.dependencies().containsKey(column)
        || draft.dependencies().get(column).stream().anyMatch(sources.attributes()::contains);
  }

  /**
   * The free columns that may keep the books. One that repeats a field of a source, other than its
   * key or time, does so only if it is meant as a surrogate key.
   */
  private List<ResultColumn> bookkeepers() {
    Set<SourceField> allowed = new HashSet<>();
    for (SourceTable table : sources.tables()) {
      allowed.addAll(table.key());
      Stream.ofNullable(table.time())
          .filter(one -> !one.column().kind().isNumber())
          .forEach(allowed::add);
      Stream.ofNullable(table.marker()).forEach(marker -> allowed.add(marker.field()));
    }
    Observed other = rehearsal.after(rehearsal.row(1));
    List<ResultColumn> followValues = other.isEmpty() ? List.of() : first.differences(other);
    Set<String> copied = draft.isTraced() ? Set.of() : namesInSource();
    return free.stream()
        .filter(
            one ->
                isMeantAsKey(one)
                    || (!showsAttribute(one)
                        && !followValues.contains(one)
                        && allowed.containsAll(draft.dependencies().get(one))
                        && !copied.contains(one.name())))
        .toList();
  }

  /** A hash of the key and the values may be a surrogate key, or only serve to find changes. */
  private boolean isMeantAsKey(ResultColumn column) {
    boolean standsAsKey = draft.columns().indexOf(column) == 0 || NameHints.saysKey(column.name());
    return setting.factsOf(draft.target()).hasPrimaryKey(List.of(column))
        || (standsAsKey
            && !NameHints.saysComparison(column.name())
            && draft.dependencies().get(column).containsAll(sources.key()));
  }

  private Set<String> namesInSource() {
    try (ScratchDatabase sandbox = setting.job().fresh().get()) {
      return Observed.in(sandbox, sources.first().name()).columns().stream()
          .map(ResultColumn::name)
          .collect(toSet());
    }
  }

  private Periods take(Periods periods) {
    take(periods.from());
    free.remove(periods.to());
    return periods;
  }

  private ResultColumn take(ResultColumn column) {
    free.remove(column);
    return column;
  }
}
