package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.api.lineage.ColumnPath;
import dev.varve.sql.internal.api.lineage.ColumnUses;
import dev.varve.testkit.internal.description.Durations;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.run.ColumnFinder;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.TargetTable.Periods;
import dev.varve.testkit.internal.run.TimeShift;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a target's periods and their conventions, from two tidy changes. */
final class PeriodReader {
  /** Which time a column follows, and how. */
  private record Clock(boolean loadTime, boolean daily, TimeShift toUtc) {}

  private final PipelineDraft draft;
  private final Versions versions;
  private final Timetable timetable;
  private final @Nullable SourceField time;
  private final List<SourceField> times;
  private final List<TimeShift> shifts = new ArrayList<>(List.of(TimeShift.NONE));
  private final ColumnUses uses;
  private final Places places;

  /** The zones are those that the pipeline's times might be moved into or out of. */
  PeriodReader(
      PipelineDraft draft,
      Sources sources,
      Versions versions,
      Set<ZoneId> zones,
      ColumnUses uses,
      Places places) {
    this.uses = uses;
    this.draft = draft;
    this.versions = versions;
    this.timetable = draft.timetable();
    this.time = sources.first().time();
    this.times = sources.tables().stream().flatMap(one -> Stream.ofNullable(one.time())).toList();
    this.places = places;
    for (ZoneId zone : zones) {
      shifts.add(new TimeShift(zone, ZoneOffset.UTC, 0));
      shifts.add(new TimeShift(ZoneOffset.UTC, zone, 0));
    }
  }

  /** The periods that a description states. Only an open end that it leaves out is filled in. */
  Periods stated(Validity validity, ColumnFinder columns) {
    ResultColumn from = instant(columns, "target.valid_from", validity.from());
    ResultColumn to =
        validity.to() == null ? null : instant(columns, "target.valid_to", validity.to());
    LocalDateTime openEnd =
        validity.openEnd() == null && to != null ? openEnd(to) : validity.openEnd();
    return new Periods(
        validity.withOpenRows(openEnd, validity.isCurrent()),
        from,
        to,
        clock(from).map(Clock::toUtc).filter(shift -> shift.days() == 0).orElse(TimeShift.NONE));
  }

  /**
   * The periods that the rows show; null for a type 1 table.
   *
   * @param free the columns that show no key and no attribute
   * @param overwrites whether the second change replaced the first one's values
   * @param deleted the key's rows after a deletion
   */
  @Nullable Periods observed(List<ResultColumn> free, boolean overwrites, Observed deleted) {
    List<ResultColumn> starts =
        free.stream().filter(one -> clock(one).isPresent() && !versions.altered(one)).toList();
    List<ResultColumn> ends = new ArrayList<>(free.stream().filter(this::looksOpen).toList());
    if (ends.isEmpty()) {
      free.stream()
          .filter(one -> looksBack(one) || timetable.isFarFuture(versions.added(one)))
          .forEach(ends::add);
    }
    if (versions.added() == null) {
      // A type 1 table may have a time of its last update or of its deletion, which starts as NULL.
      ends.removeIf(
          one ->
              versions.first(one) == null
                  && overwrites
                  && !endsOverwrittenRows(one, free, deleted));
      if (ends.isEmpty()) {
        return null;
      }
    }
    ResultColumn to =
        ends.stream()
            .min(
                Comparator.<ResultColumn, Boolean>comparing(one -> !versions.altered(one))
                    .thenComparing(one -> versions.first(one) == null)
                    .thenComparing(one -> !starts.contains(before(one))))
            .orElse(null);
    List<ResultColumn> possible =
        starts.isEmpty() ? free.stream().filter(one -> clock(one).isPresent()).toList() : starts;
    ResultColumn from =
        to != null && hasStuckStart(to, possible) ? before(to) : start(possible, to);
    Clock clock = clock(from).orElseGet(() -> clockOfEnd(from, requireNonNull(to)));
    if (to == null && !clock.loadTime()) {
      free.forEach(one -> refuseAnEndThatIsNeverOpen(one, clock));
    }
    Duration endsBefore = Duration.ZERO;
    if (to != null && asTime(versions.old(to)) != null) {
      endsBefore =
          Duration.between(
              clock.toUtc().apply(requireNonNull(asTime(versions.old(to)))), expected(clock, 1));
    }
    Validity validity =
        new Validity(
            from.label(),
            to == null ? null : to.label(),
            to == null ? null : openEnd(to),
            null,
            Durations.isUnit(endsBefore) ? endsBefore : Duration.ZERO,
            timetable.isFarPast(versions.first(from)) ? asTime(versions.first(from)) : null,
            clock.daily(),
            clock.loadTime());
    return new Periods(validity, from, to, clock.toUtc());
  }

  /**
   * Of those named like a start, if any are: the column before the end, unless it only copies the
   * time at which a source's row was loaded; else one that follows the end's clock, or that of the
   * changes.
   */
  private ResultColumn start(List<ResultColumn> possible, @Nullable ResultColumn end) {
    List<ResultColumn> named =
        possible.stream()
            .filter(
                one ->
                    end != null && NameHints.saysEnd(end.name()) && NameHints.saysStart(one.name()))
            .toList();
    List<ResultColumn> starts = named.isEmpty() ? possible : named;
    if (end != null && starts.contains(before(end)) && !copiesArrival(before(end))) {
      return before(end);
    }
    LocalDateTime ended = end == null ? null : asTime(versions.old(end));
    LocalDateTime wanted = ended == null || !timetable.isNear(ended) ? timetable.event(1) : ended;
    return starts.stream()
        .min(
            Comparator.comparing(
                one -> Duration.between(expected(clock(one).orElseThrow(), 1), wanted).abs()))
        .orElseThrow(
            () ->
                places.unclear(
                    "target.valid_from",
                    draft.target()
                        + " keeps versions, but no column starts one at the time of its change or of its load."));
  }

  /** Whether a second version starts on the early date that only a first may have. */
  private boolean hasStuckStart(ResultColumn end, List<ResultColumn> possible) {
    ResultColumn start = before(end);
    return timetable.isFarPast(versions.first(start))
        && timetable.isFarPast(versions.added(start))
        && (possible.isEmpty() || NameHints.saysStart(start.name()));
  }

  private Clock clockOfEnd(ResultColumn start, ResultColumn end) {
    return clocks(time != null).stream()
        .filter(clock -> follows(versions.old(end), clock, 1))
        .findFirst()
        .orElse(new Clock(time == null, start.kind() == Kind.DATE, TimeShift.NONE));
  }

  /** An end such as {@code NVL(next_start, CURRENT_TIMESTAMP)} must not pass without a verdict. */
  private void refuseAnEndThatIsNeverOpen(ResultColumn column, Clock clock) {
    LocalDateTime end = asTime(versions.old(column));
    if (end == null
        || !versions.altered(column)
        || Objects.equals(versions.old(column), versions.added(column))) {
      return;
    }
    Duration early = Duration.between(clock.toUtc().apply(end), expected(clock, 1));
    if (early.isZero() || Durations.isUnit(early)) {
      throw unreadableEnd(column, "holds neither NULL nor a far date");
    }
  }

  private InvalidInput unreadableEnd(ResultColumn column, String cause) {
    return places.mistake(
        "",
        ("%s ends the periods of %s, but %s in an open row. To judge the rest, give"
                + " target.valid_from and 'valid_to: none' in a pipeline file.")
            .formatted(column.label(), draft.target(), cause));
  }

  private boolean copiesArrival(ResultColumn column) {
    return time != null
        && draft.dependencies().containsKey(column)
        && clock(column).orElseThrow().loadTime();
  }

  private ResultColumn before(ResultColumn column) {
    return draft.columns().get(Math.max(0, draft.columns().indexOf(column) - 1));
  }

  /**
   * Whether a column that starts as NULL is the end of a period, in a table that loses its past.
   */
  private boolean endsOverwrittenRows(
      ResultColumn column, List<ResultColumn> free, Observed deleted) {
    boolean isTested = uses.of(ColumnPath.of(column.name())).isNullTested();
    if (versions.altered(column)) {
      return isTested
          || free.stream()
              .anyMatch(one -> MarkReader.saysYes(versions.first(one)) && versions.altered(one));
    }
    boolean followsAStart = free.contains(before(column)) && clock(before(column)).isPresent();
    return deleted.cell(column) == null && (hasFlag(free) || followsAStart);
  }

  private boolean hasFlag(List<ResultColumn> free) {
    return free.stream().anyMatch(one -> MarkReader.saysYes(versions.first(one)));
  }

  private boolean looksOpen(ResultColumn column) {
    Object cell = versions.first(column);
    return timetable.isFarFuture(cell)
        || (cell == null
            && versions.added(column) == null
            && !draft.dependencies().containsKey(column)
            && (column.kind().isInstant() || timetable.isNear(versions.old(column))));
  }

  /** An end that is taken from the row before is NULL at first, and then lies before the start. */
  private boolean looksBack(ResultColumn column) {
    LocalDateTime added = asTime(versions.added(column));
    return versions.first(column) == null
        && timetable.isNear(added)
        && !requireNonNull(added).isAfter(timetable.load(0));
  }

  private @Nullable LocalDateTime openEnd(ResultColumn to) {
    if (!timetable.isFarFuture(versions.first(to))) {
      return null;
    }
    LocalDateTime first = requireNonNull(asTime(versions.first(to)));
    LocalDateTime second = asTime(versions.added(to));
    if (second != null && isTimeBetweenChanges(Duration.between(first, second))) {
      throw unreadableEnd(to, "holds a far date that moves with the time");
    }
    return first;
  }

  /** Whether it is how far the second change, or its load, lies after the first. */
  private boolean isTimeBetweenChanges(Duration distance) {
    return !distance.isZero()
        && clocks(true).stream()
            .anyMatch(
                clock -> Duration.between(expected(clock, 0), expected(clock, 1)).equals(distance));
  }

  /** What a column follows in the row that the second change added, or else in the first row. */
  private Optional<Clock> clock(ResultColumn column) {
    boolean second = versions.added() != null;
    LocalDateTime cell = asTime(second ? versions.added(column) : versions.first(column));
    if (!second && timetable.isFarPast(cell) && !draft.dependencies().containsKey(column)) {
      return Optional.of(new Clock(time == null, column.kind() == Kind.DATE, TimeShift.NONE));
    }
    boolean mayFollowEvents =
        time != null
            && (!draft.isTraced()
                || !Collections.disjoint(draft.dependencies().get(column), times)
                || timetable.isFarPast(versions.first(column)));
    if (cell == null) {
      return Optional.empty();
    }
    return clocks(mayFollowEvents).stream()
        .filter(clock -> follows(cell, clock, second ? 1 : 0))
        .findFirst()
        .or(() -> dayBesideTheLoad(column));
  }

  /** A nightly load may date its versions yesterday or tomorrow. */
  private Optional<Clock> dayBesideTheLoad(ResultColumn column) {
    return Stream.of(-1, 1)
        .map(days -> new Clock(true, true, TimeShift.ofDays(days)))
        .filter(
            clock ->
                !draft.dependencies().containsKey(column)
                    && follows(versions.first(column), clock, 0)
                    && follows(versions.added(column), clock, 1))
        .findFirst();
  }

  private boolean follows(@Nullable Object cell, Clock clock, int batch) {
    LocalDateTime held = asTime(cell);
    return held != null && clock.toUtc().apply(held).equals(expected(clock, batch));
  }

  /** The clocks that a column may follow, the likeliest first. */
  private List<Clock> clocks(boolean mayFollowEvents) {
    List<Clock> clocks = new ArrayList<>();
    for (boolean loadTime : mayFollowEvents ? List.of(false, true) : List.of(true)) {
      shifts.forEach(shift -> clocks.add(new Clock(loadTime, false, shift)));
      clocks.add(new Clock(loadTime, true, TimeShift.NONE));
    }
    return clocks;
  }

  private LocalDateTime expected(Clock clock, int batch) {
    LocalDateTime exact =
        clock.loadTime() || time == null
            ? timetable.load(batch)
            : requireNonNull(asTime(time.at(timetable.event(batch))));
    return clock.daily() ? exact.truncatedTo(ChronoUnit.DAYS) : exact;
  }

  private static @Nullable LocalDateTime asTime(@Nullable Object cell) {
    return Kind.TIMESTAMP.cellIfAny(cell) instanceof LocalDateTime found ? found : null;
  }

  private ResultColumn instant(ColumnFinder columns, String field, String name) {
    ResultColumn column = columns.claim(field, name);
    // A column made from a bare NULL is text, and a number may be a day such as 20260301.
    boolean holdsDays =
        column.kind() == Kind.NUMBER
            && Stream.of(versions.first(column), versions.old(column))
                .anyMatch(cell -> asTime(cell) != null);
    if (!column.kind().isInstant()
        && column.kind() != Kind.TEXT
        && column.kind() != Kind.OTHER
        && !holdsDays) {
      throw columns.wrongType(field, column, "a DATE or a timestamp");
    }
    return column;
  }
}
