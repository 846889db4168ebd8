package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;

import dev.varve.testkit.internal.run.TargetTable.CurrentFlag;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the flag of current rows in a target that keeps versions, but says nothing of time. */
final class VersionFlagReader {
  private VersionFlagReader() {}

  /**
   * Empty if some column could be meant for a period, since a broken period must not pass.
   *
   * @param free the columns that show no key and no attribute
   */
  static Optional<CurrentFlag> among(
      List<ResultColumn> free, Versions versions, Timetable timetable) {
    if (versions.added() == null
        || free.stream().anyMatch(one -> mayHoldTimes(one, versions, timetable))) {
      return Optional.empty();
    }
    List<ResultColumn> altered = free.stream().filter(versions::altered).toList();
    if (altered.isEmpty()) {
      return free.stream()
          .filter(one -> NameHints.saysCurrent(one.name()) && versions.first(one) != null)
          .findFirst()
          .map(neverCleared -> flag(neverCleared, versions));
    }
    return altered.stream()
        .filter(one -> versions.first(one) != null)
        .filter(one -> Objects.equals(versions.first(one), versions.added(one)))
        .filter(
            one -> Kind.BOOLEAN.cellIfAny(versions.first(one)) != null || one.kind() == Kind.TEXT)
        .findFirst()
        .map(one -> flag(one, versions));
  }

  /** One whose name says that it marks the current row must be on there. */
  private static CurrentFlag flag(ResultColumn column, Versions versions) {
    Object open = requireNonNull(versions.first(column));
    boolean isInverted =
        NameHints.saysCurrent(column.name()) && Boolean.FALSE.equals(Kind.BOOLEAN.cellIfAny(open));
    return isInverted
        ? new CurrentFlag(column, true, false)
        : new CurrentFlag(column, open, versions.altered(column) ? versions.old(column) : false);
  }

  private static boolean mayHoldTimes(ResultColumn column, Versions versions, Timetable timetable) {
    return column.kind().isInstant()
        || versions.first(column) == null
        || Stream.of(versions.first(column), versions.old(column), versions.added(column))
            .anyMatch(
                one ->
                    timetable.isNear(one)
                        || timetable.isFarPast(one)
                        || timetable.isFarFuture(one));
  }
}
