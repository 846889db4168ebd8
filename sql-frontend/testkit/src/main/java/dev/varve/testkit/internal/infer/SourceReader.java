package dev.varve.testkit.internal.infer;

import dev.varve.sql.internal.api.lineage.ColumnUse;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.infer.RowLab.Delivery;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.SourceTable.Marker;
import dev.varve.testkit.internal.run.SourceTable.Stamp;
import dev.varve.testkit.internal.table.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each field of one source its role, and finds the ways in which it could be loaded. */
final class SourceReader {
  private final Setting setting;
  private final Setting.Input input;
  private final Tracer tracer;
  private final TableFacts facts;
  private final Places places;
  private final Set<SourceField> pinned;
  private final List<SourceField> fields;
  private final List<SourceField> free;
  private final List<SourceField> key;
  private final KeyLab lab;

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
    this.facts = setting.factsOf(input.name());
    this.fields =
        tracer.lab().fields().stream().filter(one -> one.table().equals(input.name())).toList();
    this.free = new ArrayList<>(fields);
    this.key = findKey(shared);
    free.removeAll(key);
    this.lab = new KeyLab(tracer, key, input.streamed() && input.streams().readsUpdates());
  }

  List<SourceField> key() {
    return key;
  }

  /** The source under each load that it could have, the likeliest first. */
  List<SourceTable> read() {
    SourceSpec spec = input.spec();
    SourceField time = spec.time() == null ? null : claim("source.time", spec.time());
    Marker marker = findMarker();
    TimeFinder times =
        new TimeFinder(tracer, lab, facts, setting.uses(), shownAttributes(), marker);
    if (time == null) {
      List<SourceField> candidates =
          free.stream()
              .filter(one -> !pinned.contains(one) || tracer.use(one).isOrdered())
              .toList();
      time =
          times
              .among(candidates)
              .or(() -> isStreamedLog() ? times.named(candidates) : Optional.empty())
              .orElse(null);
      free.remove(time);
    } else if (!time.kind().isInstant() && time.kind() != Kind.NUMBER) {
      throw places.mistake(
          "source.time",
          "The column %s is %s, but must be a DATE or a timestamp."
              .formatted(time.label(), time.type().typeName()));
    }
    List<SourceField> attributes = new ArrayList<>();
    Map<SourceField, Stamp> stamps = new LinkedHashMap<>();
    for (SourceField field : free) {
      if (isDigest(field, times, time)) {
        stamps.put(field, Stamp.DIGEST);
      } else if (namesTheBatch(field, times, time)) {
        stamps.put(field, Stamp.BATCH);
      } else if (pinned.contains(field) || times.isAttribute(field, time)) {
        attributes.add(field);
      } else {
        times.stamp(field, time).ifPresent(stamp -> stamps.put(field, stamp));
      }
    }
    return new LoadFinder(input, tracer, lab, facts)
        .variants(
            new SourceTable(
                input.name(), Load.APPEND, key, attributes, time, marker, false, stamps));
  }

  /** Whether a stream gathers appended rows, so that one run may see several of a key. */
  private boolean isStreamedLog() {
    Load stated = input.spec().load();
    return input.streamed()
        && (stated == null
            ? !input.streams().readsActions()
                && !facts.hasPrimaryKey(key.stream().map(SourceField::column).toList())
            : stated.isFeed());
  }

  private List<SourceField> findKey(List<SourceField> shared) {
    List<SourceField> stated =
        input.spec().key().stream().map(part -> claim("source.key", part)).toList();
    KeyFinder finder = new KeyFinder(tracer, fields, facts);
    for (SourceField field : fields) {
      if (!stated.contains(field)
          && (describesFile(field) || (mayCount(field) && !finder.setsApart(List.of(field))))) {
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
      throw new OnlyLookedUp(input.name(), shared.get(0).table(), places);
    } else if (!shared.isEmpty() && hasOtherKey(finder, found)) {
      throw new OnlyLookedUp(shared.get(0).table(), input.name(), places);
    }
    if (found.isEmpty()) {
      throw places.unclear(
          "source.key", "Nothing shows which columns of " + input.name() + " are its key.");
    }
    return found;
  }

  /** Whether rows are told apart by other fields than those that another source is joined on. */
  private static boolean hasOtherKey(KeyFinder finder, List<SourceField> joined) {
    List<SourceField> own = finder.key();
    return !own.isEmpty()
        && Collections.disjoint(own, joined)
        && !finder.setsApart(joined)
        && finder.setsApart(own);
  }

  /** A file's name or a row's number in it is new for each change, and is no attribute. */
  private boolean describesFile(SourceField field) {
    return !pinned.contains(field)
        && !field.kind().isInstant()
        && field.keys().isEmpty()
        && setting.uses().inputs().describesFile(field.column().name());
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
    boolean orders = use.isOrdered();
    if (facts.isNumbered(field) || !tracer.isShown(field)) {
      return facts.isNumbered(field)
          || ((identifies || orders || facts.isInPrimaryKey(field))
              && tracer.codes(field).isEmpty()
              && tracer.lookedUp(field).isEmpty());
    }
    return field.kind() == Kind.NUMBER
        && use.partitions().isEmpty()
        && tracer.lookedUp(field).isEmpty()
        && (use.orderings() > 0 || (orders && !acceptsLower(field)));
  }

  private boolean acceptsLower(SourceField field) {
    Map<SourceField, @Nullable Object> row = tracer.setting(field, -1);
    return tracer.shows(tracer.afterChange(Delivery.REPLACE, row), row);
  }

  /**
   * Whether a field is a hash of the attributes, by its whole name or because the load looks for
   * changes in it alone.
   */
  private boolean isDigest(SourceField field, TimeFinder times, @Nullable SourceField time) {
    if (pinned.contains(field)
        || !NameHints.saysDigest(field.name())
        || !field.hasRoomForDigest()) {
      return false;
    }
    Map<SourceField, @Nullable Object> values =
        tracer.varying(shownAttributes().stream().filter(one -> !one.equals(field)).toList());
    if (values.isEmpty()) {
      return false;
    } else if (NameHints.saysRowDigest(field.name())) {
      return true;
    }
    Observed without = times.afterOnly(values, time);
    if (tracer.shows(without, values)) {
      return false;
    }
    Map<SourceField, @Nullable Object> all = tracer.varying(List.of(field));
    all.putAll(values);
    Observed seen = times.afterOnly(all, time);
    return tracer.shows(seen, values) || (tracer.survives(without) && !tracer.survives(seen));
  }

  /** Whether a field says where its row came from, and is only ordered by or carried along. */
  private boolean namesTheBatch(SourceField field, TimeFinder times, @Nullable SourceField time) {
    if (pinned.contains(field)
        || !NameHints.saysBatch(field.name())
        || facts.isNumbered(field)
        || (field.kind() != Kind.TEXT && field.kind() != Kind.NUMBER)) {
      return false;
    } else if (tracer.lab().isCounter(field)) {
      return !describesFile(field) && !facts.isInPrimaryKey(field) && tracer.use(field).isOrdered();
    }
    Map<SourceField, @Nullable Object> row = tracer.varying(List.of(field));
    return tracer.isShown(field)
        && tracer.codes(field).isEmpty()
        && !tracer.shows(times.afterOnly(row, time), row);
  }

  private List<SourceField> shownAttributes() {
    return free.stream()
        .filter(
            one -> tracer.isShown(one) && !one.kind().isInstant() && !tracer.lab().isCounter(one))
        .toList();
  }

  private @Nullable Marker findMarker() {
    if (input.spec().neverDeletes()) {
      return null;
    }
    String stated = input.spec().marker();
    SourceField field = stated == null ? null : claim("source.deleted", stated);
    MarkerFinder finder = new MarkerFinder(tracer, shownAttributes(), lab.delivery());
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
    found.ifPresent(marker -> free.remove(marker.field()));
    return found.orElse(null);
  }

  private SourceField claim(String field, String name) {
    SourceField found = new FieldNames(fields, places).find(field, name);
    if (!free.remove(found)) {
      throw places.mistake(field, "The column " + name + " is already used.");
    }
    return found;
  }
}
