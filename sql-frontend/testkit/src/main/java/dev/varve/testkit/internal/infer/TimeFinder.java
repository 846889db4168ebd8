package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.lineage.ColumnUse;
import dev.varve.sql.internal.api.lineage.ColumnUses;
import dev.varve.testkit.internal.infer.RowLab.Delivery;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable.Marker;
import dev.varve.testkit.internal.run.SourceTable.Stamp;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the field that says when a source's changes happened, and what its other times are for. */
final class TimeFinder {
  private static final LocalDate LONG_AGO = LocalDate.of(2020, 1, 1);

  private final Tracer tracer;
  private final KeyLab lab;
  private final TableFacts facts;
  private final ColumnUses uses;

  /** What marks a row as an update. */
  private final Map<SourceField, @Nullable Object> update = new HashMap<>();

  /** An update of every attribute. */
  private final Map<SourceField, @Nullable Object> change;

  TimeFinder(
      Tracer tracer,
      KeyLab lab,
      TableFacts facts,
      ColumnUses uses,
      List<SourceField> attributes,
      @Nullable Marker marker) {
    this.tracer = tracer;
    this.lab = lab;
    this.facts = facts;
    this.uses = uses;
    if (marker != null) {
      update.put(marker.field(), marker.update());
    }
    change = tracer.varying(attributes);
    change.putAll(update);
  }

  /** The field that periods end by, or else the one that the SQL orders or compares changes by. */
  Optional<SourceField> among(List<SourceField> fields) {
    List<SourceField> filled =
        fields.stream()
            .filter(
                one ->
                    one.kind().isInstant()
                        && tracer.lab().base(one) != null
                        && !facts.hasDefault(one))
            .toList();
    List<SourceField> times =
        filled.stream()
            .filter(
                one ->
                    filled.stream().noneMatch(other -> !other.equals(one) && standsIn(one, other)))
            .toList();
    boolean comparesChanges =
        times.stream()
            .anyMatch(one -> NameHints.saysChanged(one.name()) && tracer.use(one).isOrdered());
    List<SourceField> ownTimes =
        times.stream()
            .filter(one -> !comparesChanges || !NameHints.saysWritten(one.name()))
            .toList();
    return first(times, this::endsPeriods)
        .or(
            () ->
                ownTimes.stream()
                    .filter(one -> tracer.use(one).orderings() > 0)
                    .max(Comparator.comparing(one -> tracer.use(one).orderings())))
        .or(() -> first(fields, this::isPosition))
        .or(() -> first(ownTimes, one -> tracer.use(one).isRanged()))
        .or(() -> first(times, this::startsVersions))
        .or(() -> first(times, one -> !isDateInSnapshot(one) && identifiesVersions(one)));
  }

  /**
   * The timestamp that is named like {@code updated_at}. A load that forgets to order changes shows
   * its time in no other way.
   */
  Optional<SourceField> named(List<SourceField> fields) {
    return first(
        fields,
        one ->
            one.kind().isInstant()
                && one.kind() != Kind.DATE
                && tracer.lab().base(one) != null
                && !facts.hasDefault(one)
                && NameHints.saysChanged(one.name()));
  }

  /** Whether a field other than the time is part of a key's values. */
  boolean isAttribute(SourceField field, @Nullable SourceField time) {
    if (tracer.lab().isCounter(field)) {
      return false;
    }
    return !field.kind().isInstant()
        || (!standsIn(field, time)
            && !facts.hasDefault(field)
            && !tracer.use(field).isOrdered()
            && tracer.isShown(field)
            && (isTracked(field, time) || isForgottenDate(field)));
  }

  /** What fills a field that is no attribute; empty if it is left to the database. */
  Optional<Stamp> stamp(SourceField field, @Nullable SourceField time) {
    if (tracer.lab().isCounter(field)) {
      return facts.isNumbered(field) ? Optional.empty() : Optional.of(Stamp.SERIAL);
    } else if (standsIn(field, time)) {
      return Optional.of(Stamp.CREATION);
    } else if (facts.hasDefault(field)) {
      return Optional.of(Stamp.CLOCK);
    } else if (tracer.lab().base(field) == null) {
      return Optional.empty();
    }
    ColumnUse use = tracer.use(field);
    if (time == null || use.orderings() == 0 || use.isRanged()) {
      return Optional.of(Stamp.ARRIVAL);
    }
    return Optional.of(
        NameHints.saysWritten(field.name()) ? Stamp.SUCCESSIVE_ARRIVAL : Stamp.EVENT);
  }

  private boolean endsPeriods(SourceField field) {
    return lab.endsPeriods(field, change, lab.delivery())
        || (lab.delivery() != Delivery.APPEND
            && !facts.hasPrimaryKey(Lists.transform(lab.key(), SourceField::column))
            && lab.endsPeriods(field, change, Delivery.APPEND));
  }

  private boolean isPosition(SourceField field) {
    return tracer.lab().isCounter(field)
        && !facts.isNumbered(field)
        && !uses.inputs().describesFile(field.column().name())
        && !NameHints.saysBatch(field.name())
        && field.kind() == Kind.NUMBER
        && field.type().precision() - field.type().scale() >= 10
        && tracer.use(field).isOrdered();
  }

  /** Whether a target keeps versions, and has no other time to start them at. */
  private boolean startsVersions(SourceField field) {
    Timetable timetable = tracer.lab().timetable();
    Observed first = tracer.first();
    List<ResultColumn> own =
        first.columns().stream().filter(one -> !tracer.dependencies().containsKey(one)).toList();
    boolean hasOpenEnd =
        own.stream().anyMatch(one -> timetable.isFarFuture(first.cell(one)))
            || (own.stream().anyMatch(one -> one.kind().isInstant() && first.cell(one) == null)
                && own.stream().anyMatch(one -> MarkReader.saysYes(first.cell(one))));
    return tracer.isShown(field)
        && own.stream().noneMatch(one -> timetable.isNear(first.cell(one)))
        && (hasOpenEnd
            || Stream.of(Delivery.REPLACE, Delivery.APPEND)
                .anyMatch(one -> tracer.afterChange(one, change).rows().size() > 1));
  }

  /** A snapshot's dates are attributes, even if changes are looked for in them alone. */
  private boolean isDateInSnapshot(SourceField field) {
    return field.kind() == Kind.DATE
        && lab.absence() == KeyLab.Absence.CLOSES
        && !NameHints.saysAudit(field.name());
  }

  /** Whether other values get a row of their own only if they come with another such time. */
  private boolean identifiesVersions(SourceField field) {
    Map<SourceField, @Nullable Object> sameTime = new HashMap<>(change);
    sameTime.put(field, field.at(tracer.lab().timetable().event(0)));
    return tracer.use(field).equations() > 0
        && tracer.afterChange(Delivery.REPLACE, change).rows().size()
            > tracer.afterChange(Delivery.REPLACE, sameTime).rows().size();
  }

  /** Whether a field takes the place of the time in a row that has none. */
  private boolean standsIn(SourceField field, @Nullable SourceField time) {
    if (time == null) {
      return false;
    }
    Map<SourceField, @Nullable Object> timeless = Collections.singletonMap(time, null);
    Map<SourceField, @Nullable Object> moved = tracer.varying(List.of(field));
    moved.putAll(timeless);
    Observed seen = tracer.lab().alone(timeless);
    return !seen.isEmpty()
        && seen.differences(tracer.lab().alone(moved)).stream()
            .anyMatch(
                one ->
                    tracer.dependencies().containsEntry(one, time)
                        && !tracer.dependencies().containsEntry(one, field));
  }

  /** Whether the target notices a change of this time alone, even to an earlier one. */
  private boolean isTracked(SourceField field, @Nullable SourceField time) {
    Map<SourceField, @Nullable Object> row = tracer.setting(field, LONG_AGO);
    return tracer.shows(afterOnly(row, time), row);
  }

  /** The target after an update of just some fields. Times that may be attributes stay the same. */
  Observed afterOnly(Map<SourceField, @Nullable Object> fields, @Nullable SourceField time) {
    Map<SourceField, @Nullable Object> row = new HashMap<>(update);
    for (SourceField other : tracer.lab().fields()) {
      if (other.kind().isInstant()
          && !other.equals(time)
          && tracer.lab().base(other) != null
          && tracer.isShown(other)
          && !tracer.use(other).isOrdered()
          && !facts.hasDefault(other)) {
        row.put(other, other.at(tracer.lab().timetable().event(0)));
      }
    }
    row.putAll(fields);
    return tracer.afterChange(lab.delivery(), row);
  }

  /**
   * A time that is copied but never compared is most often an audit column. A date is most often an
   * attribute that the comparison forgot.
   */
  private boolean isForgottenDate(SourceField field) {
    if (field.kind() != Kind.DATE || NameHints.saysAudit(field.name())) {
      return false;
    }
    Map<SourceField, @Nullable Object> row = tracer.setting(field, LONG_AGO);
    List<ResultColumn> showing = tracer.first().differences(tracer.lab().alone(row));
    // The first version of a key may start on it.
    Map<SourceField, @Nullable Object> changed = new HashMap<>(change);
    changed.putAll(row);
    return showing.size() == 1
        && (showing.get(0).name().equalsIgnoreCase(field.name())
            || tracer.shows(tracer.afterChange(lab.delivery(), changed), row));
  }

  private static Optional<SourceField> first(
      List<SourceField> fields, Predicate<SourceField> test) {
    return fields.stream().filter(test).findFirst();
  }
}
