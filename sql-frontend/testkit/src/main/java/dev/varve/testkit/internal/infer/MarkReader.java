package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.api.lineage.ColumnPath;
import dev.varve.testkit.internal.run.TargetTable.CurrentFlag;
import dev.varve.testkit.internal.run.TargetTable.Mark;
import dev.varve.testkit.internal.run.TargetTable.Periods;
import dev.varve.testkit.internal.run.TargetTable.SurrogateKey;
import dev.varve.testkit.internal.run.TargetTable.Tombstone;
import dev.varve.testkit.internal.run.TargetTable.VersionNumber;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns that keep a history's books, by how they behave: the mark of a deletion, flags,
 * version numbers and surrogate keys.
 */
final class MarkReader {
  private final Setting setting;
  private final PipelineDraft draft;
  private final Versions versions;
  private final @Nullable Periods periods;

  /** Two keys with the same values, in one batch. */
  private final Observed pair;

  /** The same, in two batches. */
  private final Observed successive;

  private final Rehearsal rehearsal;
  private final TableFacts facts;
  private final boolean hasMarker;

  MarkReader(
      Setting setting,
      PipelineDraft draft,
      Rehearsal rehearsal,
      Versions versions,
      @Nullable Periods periods,
      Observed pair) {
    this.setting = setting;
    this.draft = draft;
    this.versions = versions;
    this.periods = periods;
    this.pair = pair;
    this.rehearsal = rehearsal;
    this.hasMarker = rehearsal.sources().tables().stream().anyMatch(one -> one.marker() != null);
    this.successive =
        rehearsal.run(
            rehearsal.keys(2).stream().map(key -> rehearsal.set(key, rehearsal.row(0))).toList());
    this.facts = setting.factsOf(draft.target());
  }

  static boolean saysYes(@Nullable Object cell) {
    return !(cell instanceof BigDecimal) && Boolean.TRUE.equals(Kind.BOOLEAN.cellIfAny(cell));
  }

  /** The column in which the row that a deletion leaves differs from every live row. */
  @Nullable Tombstone tombstone(List<ResultColumn> free, Observed deleted) {
    Observed left =
        deleted.keeping(
            row ->
                periods == null
                    || !Objects.equals(
                        row.get(periods.from().name()), versions.first(periods.from())));
    List<ResultColumn> marks =
        free.stream()
            .filter(one -> left.cell(one) != null && !varies(pair, one))
            .filter(
                one ->
                    !Objects.equals(left.cell(one), versions.first(one))
                        && !Objects.equals(left.cell(one), versions.latest(one)))
            .toList();
    // A flag of open rows is also off on a tombstone, but was so on the closed row too.
    return marks.stream()
        .min(
            Comparator.<ResultColumn, Boolean>comparing(
                    one -> periods != null && versions.altered(one))
                .thenComparing(one -> one.kind().isInstant()))
        .filter(one -> periods == null || !versions.altered(one))
        .filter(one -> !one.kind().isInstant() || versions.latest(one) == null)
        .map(one -> new Tombstone(one, one.kind().isInstant() ? null : left.cell(one)))
        .orElse(null);
  }

  /**
   * @param free columns that depend on no attribute
   * @param hasFlag whether the description names the flag of open rows
   */
  List<Mark> marks(List<ResultColumn> free, boolean hasFlag) {
    List<Mark> marks = new ArrayList<>();
    for (ResultColumn column : free) {
      if (!column.kind().isInstant() && versions.first(column) != null) {
        namedVersionNumber(column)
            .or(() -> surrogateKey(column))
            .or(() -> versionNumber(column))
            .or(() -> invertedFlag(column))
            .or(() -> flag(column))
            .ifPresent(marks::add);
      } else if (column.kind().isNumber() && isCountedVersion(column)) {
        marks.add(new VersionNumber(column, BigDecimal.ONE, false));
      }
    }
    if (periods != null
        && !hasFlag
        && !takesEndsFromSource(periods)
        && marks.stream().noneMatch(CurrentFlag.class::isInstance)) {
      free.stream()
          .filter(one -> marks.stream().noneMatch(mark -> mark.column().equals(one)))
          .filter(this::isStuckFlag)
          .findFirst()
          .ifPresent(
              one -> marks.add(new CurrentFlag(one, requireNonNull(versions.first(one)), false)));
    }
    return marks;
  }

  private Optional<Mark> surrogateKey(ResultColumn column) {
    boolean isDeclared = facts.hasPrimaryKey(List.of(column));
    boolean mayNumberRuns =
        NameHints.saysBatch(column.name()) || NameHints.saysLoaded(column.name());
    boolean isFirst = draft.columns().indexOf(column) == 0 && !mayNumberRuns;
    boolean differsByKey = varies(pair, column) || (isFirst && varies(successive, column));
    boolean differsByVersion =
        versions.added() == null || !Objects.equals(versions.added(column), versions.first(column));
    // Numbers that start afresh in each batch tell neither versions nor keys apart.
    boolean restarts =
        column.kind().isNumber() && varies(pair, column) && !varies(successive, column);
    return Optional.<Mark>of(new SurrogateKey(column))
        .filter(
            unused ->
                isDeclared
                    || restarts
                    || (differsByKey && (differsByVersion || differsAfterAnotherKey(column))));
  }

  /** A number that is one more than the open rows' highest stays the same for a key alone. */
  private boolean differsAfterAnotherKey(ResultColumn column) {
    List<List<Object>> keys = rehearsal.keys(2);
    Observed seen =
        rehearsal.run(
            List.of(
                rehearsal.set(keys.get(0), rehearsal.row(0)),
                rehearsal.set(keys.get(keys.size() - 1), rehearsal.row(0)),
                rehearsal.set(keys.get(0), rehearsal.row(1))));
    return seen.select(List.of(column)).elementSet().size() > 2;
  }

  private Optional<Mark> versionNumber(ResultColumn column) {
    boolean grows =
        versions.first(column) instanceof BigDecimal number
            && CellText.ORDER.compare(number.add(BigDecimal.ONE), versions.added(column)) == 0;
    boolean isStuck =
        versions.added() != null
            && CellText.ORDER.compare(BigDecimal.ONE, versions.first(column)) == 0
            && Objects.equals(versions.first(column), versions.added(column))
            && setting.uses().inputs().isCounted(column.name());
    boolean counts = (grows || isStuck) && !versions.altered(column) && !varies(successive, column);
    return counts ? Optional.of(numbering(column)) : Optional.empty();
  }

  /** A version number that is counted backwards, or across keys, behaves like a flag or a key. */
  private Optional<Mark> namedVersionNumber(ResultColumn column) {
    boolean counts =
        periods != null
            && versions.first(column) instanceof BigDecimal
            && NameHints.saysVersion(column.name())
            && (setting.uses().inputs().isCounted(column.name())
                || (varies(successive, column) && !varies(pair, column)));
    return counts ? Optional.of(numbering(column)) : Optional.empty();
  }

  private boolean isCountedVersion(ResultColumn column) {
    return periods != null
        && NameHints.saysVersion(column.name())
        && setting.uses().inputs().isCounted(column.name());
  }

  /** A deletion that comes first, or a version that its day replaces, may use up a number. */
  private Mark numbering(ResultColumn column) {
    boolean isDense = periods != null && !periods.validity().daily();
    return new VersionNumber(
        column, isDense && !hasMarker ? (BigDecimal) versions.first(column) : null, isDense);
  }

  /** A flag whose name or words say that it marks the open row, and that is off there. */
  private Optional<Mark> invertedFlag(ResultColumn column) {
    Object open = requireNonNull(versions.first(column));
    if (periods == null) {
      return Optional.empty();
    } else if (NameHints.saysCurrent(column.name())
        && Boolean.FALSE.equals(Kind.BOOLEAN.cellIfAny(open))) {
      return Optional.of(new CurrentFlag(column, true, false));
    } else if (!readsCurrent(open) && readsCurrent(versions.old(column))) {
      return Optional.of(new CurrentFlag(column, requireNonNull(versions.old(column)), open));
    }
    return Optional.empty();
  }

  private static boolean readsCurrent(@Nullable Object cell) {
    return cell instanceof String word && NameHints.saysCurrent(word);
  }

  private Optional<Mark> flag(ResultColumn column) {
    Object open = requireNonNull(versions.first(column));
    boolean isSwitchedOff =
        Boolean.TRUE.equals(Kind.BOOLEAN.cellIfAny(open))
            && Boolean.FALSE.equals(Kind.BOOLEAN.cellIfAny(versions.old(column)));
    boolean isConsistent =
        !varies(pair, column)
            && !varies(successive, column)
            && (saysYes(open) || open.equals(versions.added(column)));
    boolean flips = periods != null && versions.altered(column) && (isSwitchedOff || isConsistent);
    return Optional.<Mark>of(new CurrentFlag(column, open, versions.old(column)))
        .filter(unused -> flips);
  }

  /** A column that says yes on a first row for good is taken for a flag that is never cleared. */
  private boolean isStuckFlag(ResultColumn column) {
    Object cell = versions.first(column);
    boolean isFlagOfDigits =
        CellText.ORDER.compare(BigDecimal.ONE, cell) == 0
            && (setting.uses().of(ColumnPath.of(column.name())).constants().contains(cell)
                || followsTheEnd(column)
                || NameHints.saysCurrent(column.name()));
    return (saysYes(cell) || readsCurrent(cell) || isFlagOfDigits)
        && !versions.altered(column)
        && !varies(pair, column)
        && !varies(successive, column);
  }

  /**
   * Where the source says when its rows end, a later row does not say that an earlier is closed.
   */
  private boolean takesEndsFromSource(Periods periods) {
    return periods.to() == null
        && draft.dependencies().entries().stream()
            .anyMatch(
                one ->
                    one.getKey().kind().isInstant()
                        && NameHints.saysEnd(one.getKey().name())
                        && NameHints.saysEnd(one.getValue().name()));
  }

  private boolean followsTheEnd(ResultColumn column) {
    return periods != null
        && periods.to() != null
        && draft.columns().indexOf(column) == draft.columns().indexOf(periods.to()) + 1;
  }

  static boolean varies(Observed seen, ResultColumn column) {
    return seen.select(List.of(column)).elementSet().size() > 1;
  }
}
