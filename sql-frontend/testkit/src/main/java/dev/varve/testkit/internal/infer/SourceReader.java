package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.lineage.ColumnUse;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.SourceTable.Marker;
import dev.varve.testkit.internal.run.SourceTable.Stamp;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each field of one source its role, and finds the ways in which it could be loaded. */
final class SourceReader {
  /** What becomes of a key's row when the source no longer holds the key. */
  private enum Absence {
    IGNORED,
    CLOSES,
    ERASES
  }

  private final Setting setting;
  private final Setting.Input input;
  private final Tracer tracer;
  private final TableFacts facts;
  private final Places places;
  private final Set<SourceField> pinned;
  private final List<SourceField> fields;
  private final List<SourceField> free;
  private final List<SourceField> key;
  private final Absence absence;
  private final Map<SourceField, Stamp> stamps = new LinkedHashMap<>();

  /** What makes a row an update. */
  private final Map<SourceField, @Nullable Object> update = new HashMap<>();

  /**
   * @param pinned fields that the description makes attributes
   * @param shared the key of another source, with which this one is joined; else empty
   */
  SourceReader(
      Setting setting,
      Setting.Input input,
      Tracer tracer,
      Set<SourceField> pinned,
      List<SourceField> shared,
      Places places) {
    this.setting = setting;
    this.input = input;
    this.tracer = tracer;
    this.pinned = pinned;
    this.places = places;
    this.facts = new TableFacts(setting.job(), input.name());
    this.fields =
        tracer.lab().fields().stream().filter(one -> one.table().equals(input.name())).toList();
    this.free = new ArrayList<>(fields);
    this.key = findKey(shared);
    free.removeAll(key);
    this.absence = absence(true);
  }

  List<SourceField> key() {
    return key;
  }

  /** The source under each load that it could have, the likeliest first. */
  List<SourceTable> read() {
    SourceSpec spec = input.spec();
    SourceField time = spec.time() == null ? null : claim("source.time", spec.time());
    Marker marker = findMarker();
    if (time == null) {
      time = findTime();
    } else if (!time.kind().isInstant() && time.kind() != Kind.NUMBER) {
      throw places.mistake(
          "source.time",
          "The column %s is %s, but must be a DATE or a timestamp."
              .formatted(time.label(), time.type().typeName()));
    }
    List<SourceField> attributes = new ArrayList<>();
    for (SourceField field : free) {
      if (pinned.contains(field) || isAttribute(field, time)) {
        attributes.add(field);
      }
    }
    SourceTable table =
        new SourceTable(
            input.name(),
            Load.APPEND,
            key,
            attributes,
            time == null || time.kind().isInstant() ? time : time.asSeconds(),
            marker,
            false,
            stamps);
    boolean deletes = absence != Absence.IGNORED || (input.streamed() && setting.readsActions());
    return (spec.load() == null ? loads(time) : List.of(spec.load()))
        .stream()
            .map(load -> table.withLoad(load, !load.isFeed() && (deletes || spec.load() != null)))
            .toList();
  }

  private List<SourceField> findKey(List<SourceField> shared) {
    List<SourceField> stated =
        input.spec().key().stream().map(part -> claim("source.key", part)).toList();
    KeyFinder finder = new KeyFinder(tracer, fields, facts);
    for (SourceField field : fields) {
      if (!stated.contains(field) && mayCount(field) && !finder.setsApart(List.of(field))) {
        tracer.lab().count(field);
      }
    }
    if (!stated.isEmpty()) {
      return stated;
    }
    List<SourceField> found =
        shared.isEmpty()
            ? finder.key()
            : shared.stream()
                .flatMap(part -> tracer.twins(part).stream().filter(fields::contains).limit(1))
                .toList();
    if (!shared.isEmpty() && found.size() < shared.size()) {
      throw places.unclear(
          "source.table",
          "%s is not joined on the key of %s. If it is only looked up, give it rows in the script."
              .formatted(input.name(), shared.get(0).table()));
    }
    if (found.isEmpty()) {
      throw places.unclear(
          "source.key", "Nothing shows which columns of " + input.name() + " are its key.");
    }
    return found;
  }

  /**
   * Whether a field could be a log position or the number of an event, which no two changes share.
   */
  private boolean mayCount(SourceField field) {
    ColumnUse use = tracer.use(field);
    if (pinned.contains(field) || field.kind().isInstant() || tracer.twins(field).size() > 1) {
      return false;
    }
    boolean identifies = use.equations() > 0 || !use.partitions().isEmpty() || use.breaksTies();
    boolean orders = use.orderings() > 0 || use.isRanged();
    if (facts.isNumbered(field) || !tracer.isShown(field)) {
      return facts.isNumbered(field)
          || ((identifies || orders || facts.isInPrimaryKey(field))
              && tracer.codes(field).isEmpty()
              && tracer.lookedUp(field).isEmpty());
    }
    return field.kind() == Kind.NUMBER
        && use.partitions().isEmpty()
        && (use.orderings() > 0 || (orders && !acceptsLower(field)));
  }

  private boolean acceptsLower(SourceField field) {
    Map<SourceField, @Nullable Object> row = tracer.setting(field, -1);
    return tracer.shows(tracer.afterChange(true, row), row);
  }

  private List<SourceField> shownAttributes() {
    return free.stream()
        .filter(
            one -> tracer.isShown(one) && !one.kind().isInstant() && !tracer.lab().isCounter(one))
        .toList();
  }

  private boolean replaces() {
    return absence != Absence.ERASES;
  }

  private Absence absence(boolean replaces) {
    Observed seen = tracer.afterChange(replaces, tracer.varying(key));
    if (seen.failure().isPresent() || tracer.survives(seen)) {
      return Absence.IGNORED;
    }
    return ofFirstKey(seen).isEmpty() ? Absence.ERASES : Absence.CLOSES;
  }

  private Observed ofFirstKey(Observed seen) {
    Set<SourceField> parts =
        key.stream().flatMap(part -> tracer.twins(part).stream()).collect(toSet());
    List<ResultColumn> columns =
        tracer.dependencies().keySet().stream()
            .filter(one -> parts.containsAll(tracer.dependencies().get(one)))
            .toList();
    return seen.keeping(
        row -> tracer.first().select(columns).contains(Observed.cells(row, columns)));
  }

  private @Nullable Marker findMarker() {
    String stated = input.spec().deleted();
    SourceField field = stated == null ? null : claim("source.deleted", stated);
    MarkerFinder finder = new MarkerFinder(tracer, shownAttributes(), replaces());
    if (field != null) {
      return finder
          .stated(field)
          .orElseThrow(
              () ->
                  places.mistake(
                      "source.deleted",
                      "The column %s is %s, but must be a BOOLEAN, or hold a code for deletions that the SQL tests."
                          .formatted(field.label(), field.type().typeName())));
    }
    Optional<Marker> found =
        finder.among(
            free.stream()
                .filter(one -> !pinned.contains(one) && !tracer.lab().isCounter(one))
                .toList());
    found.ifPresent(
        marker -> {
          free.remove(marker.field());
          update.put(marker.field(), marker.update());
        });
    return found.orElse(null);
  }

  /** The field that periods end by, or else the one that the SQL orders or compares changes by. */
  private @Nullable SourceField findTime() {
    List<SourceField> times =
        free.stream()
            .filter(
                one ->
                    !pinned.contains(one)
                        || tracer.use(one).orderings() > 0
                        || tracer.use(one).isRanged())
            .filter(
                one ->
                    one.kind().isInstant()
                        && tracer.lab().base(one) != null
                        && !facts.hasDefault(one))
            .toList();
    Optional<SourceField> found =
        times.stream()
            .filter(this::endsPeriods)
            .findFirst()
            .or(
                () ->
                    times.stream()
                        .filter(one -> tracer.use(one).orderings() > 0)
                        .max(Comparator.comparing(one -> tracer.use(one).orderings())))
            .or(() -> free.stream().filter(this::isPosition).findFirst())
            .or(() -> times.stream().filter(one -> tracer.use(one).isRanged()).findFirst())
            .or(() -> times.stream().filter(this::startsVersions).findFirst());
    found.ifPresent(free::remove);
    return found.orElse(null);
  }

  private boolean isPosition(SourceField field) {
    ColumnUse use = tracer.use(field);
    return tracer.lab().isCounter(field)
        && !facts.isNumbered(field)
        && field.kind() == Kind.NUMBER
        && field.type().precision() - field.type().scale() >= 10
        && (use.orderings() > 0 || use.isRanged());
  }

  private Map<SourceField, @Nullable Object> change() {
    Map<SourceField, @Nullable Object> row = tracer.varying(shownAttributes());
    row.putAll(update);
    return row;
  }

  /** Whether the rows that a change leaves behind depend on this field of that change. */
  private boolean endsPeriods(SourceField field) {
    return movesClosedRows(
        field,
        change(),
        replaces(),
        !facts.hasPrimaryKey(Lists.transform(key, SourceField::column)));
  }

  private boolean movesClosedRows(
      SourceField field,
      Map<SourceField, @Nullable Object> row,
      boolean replaces,
      boolean alsoAppended) {
    Map<SourceField, @Nullable Object> later = new HashMap<>(row);
    later.put(
        field,
        field.at(
            tracer
                .lab()
                .timetable()
                .event(1)
                .minus(
                    Comparators.min(
                        tracer.lab().timetable().gap().dividedBy(2), Duration.ofDays(1)))));
    List<ResultColumn> ends =
        tracer.content().stream().filter(one -> !tracer.dependencies().containsKey(one)).toList();
    Observed usual = ofFirstKey(tracer.afterChange(replaces, row));
    Observed moved = ofFirstKey(tracer.afterChange(replaces, later));
    boolean moves =
        usual.rows().size() == moved.rows().size()
            && !usual.select(ends).equals(moved.select(ends));
    return moves || (replaces && alsoAppended && movesClosedRows(field, row, false, false));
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
            || Stream.of(true, false)
                .anyMatch(replaces -> tracer.afterChange(replaces, change()).rows().size() > 1));
  }

  /**
   * Whether a field is part of a key's values. If it is not, this notes what fills it, if anything.
   */
  private boolean isAttribute(SourceField field, @Nullable SourceField time) {
    ColumnUse use = tracer.use(field);
    if (tracer.lab().isCounter(field)) {
      if (!facts.isNumbered(field)) {
        stamps.put(field, Stamp.SERIAL);
      }
      return false;
    }
    if (!field.kind().isInstant()) {
      return true;
    }
    boolean orders = use.orderings() > 0 || use.isRanged();
    if (time != null && standsIn(field, time)) {
      stamps.put(field, Stamp.CREATION);
    } else if (facts.hasDefault(field)) {
      stamps.put(field, Stamp.CLOCK);
    } else if (!orders && tracer.isShown(field) && isTracked(field)) {
      return true;
    } else if (tracer.lab().base(field) != null) {
      stamps.put(
          field,
          time != null && use.orderings() > 0 && !use.isRanged() ? Stamp.EVENT : Stamp.ARRIVAL);
    }
    return false;
  }

  /** Whether a field takes the place of the time in a row that has none. */
  private boolean standsIn(SourceField field, SourceField time) {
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
  private boolean isTracked(SourceField field) {
    Map<SourceField, @Nullable Object> row = tracer.setting(field, LocalDate.of(2020, 1, 1));
    Map<SourceField, @Nullable Object> change = new HashMap<>(row);
    change.putAll(update);
    return tracer.shows(tracer.afterChange(replaces(), change), row);
  }

  private List<Load> loads(@Nullable SourceField time) {
    tracer.lab().alone(Map.of());
    boolean emptied = input.replaced() || tracer.lab().sourcesWereEmptied();
    boolean unique =
        facts.hasPrimaryKey(Lists.transform(key, SourceField::column)) || input.snapshotted();
    if (time != null && !emptied && !unique && absence(false) != Absence.IGNORED) {
      return List.of(Load.DATED_SNAPSHOTS);
    }
    if (input.streamed()) {
      boolean watchesRows =
          setting.readsActions()
              && (time == null || absence != Absence.IGNORED || setting.readsUpdates());
      if (emptied && !watchesRows) {
        return List.of(Load.REPLACE);
      }
      return unique || watchesRows ? List.of(Load.UPSERT) : List.of(Load.APPEND, Load.UPSERT);
    }
    Load current = emptied || time == null ? Load.SNAPSHOT : Load.UPSERT;
    return switch (absence) {
      case CLOSES ->
          List.of(
              time != null && movesClosedRows(time, tracer.varying(key), true, false)
                  ? Load.DATED_SNAPSHOT
                  : current);
      case ERASES ->
          time == null || unique || emptied ? List.of(current) : List.of(Load.APPEND, current);
      case IGNORED ->
          emptied
              ? List.of(Load.REPLACE)
              : input.snapshotted()
                  ? List.of(Load.UPSERT)
                  : List.of(unique ? Load.UPSERT : Load.APPEND, Load.REPLACE);
    };
  }

  private SourceField claim(String field, String name) {
    SourceField found = new FieldNames(fields, places).find(field, name);
    if (!free.remove(found)) {
      throw places.mistake(field, "The column " + name + " is already used.");
    }
    return found;
  }
}
