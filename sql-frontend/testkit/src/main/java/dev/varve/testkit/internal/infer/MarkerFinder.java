package dev.varve.testkit.internal.infer;

import dev.varve.testkit.internal.infer.RowLab.Batch;
import dev.varve.testkit.internal.infer.RowLab.Delivery;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable.Marker;
import dev.varve.testkit.internal.table.Kind;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the flag or operation code of a source, by trying each value that the SQL tests it for. */
final class MarkerFinder {
  private final Tracer tracer;
  private final List<SourceField> attributes;
  private final Delivery delivery;

  /**
   * @param attributes fields whose change is a change of the key's values
   * @param delivery how a change of a key reaches the source
   */
  MarkerFinder(Tracer tracer, List<SourceField> attributes, Delivery delivery) {
    this.tracer = tracer;
    this.attributes = attributes;
    this.delivery = delivery;
  }

  /** The first of some fields that acts as one. A code that says "delete" is tried first. */
  Optional<Marker> among(List<SourceField> fields) {
    return fields.stream()
        .sorted(
            Comparator.comparing(
                field -> tracer.codes(field).stream().noneMatch(OpCodes::saysDelete)))
        .flatMap(field -> as(field).stream())
        .findFirst()
        .or(() -> fields.stream().flatMap(field -> ignored(field).stream()).findFirst());
  }

  /** A field that is meant to mark deletions, by its name or its codes, and that has no effect. */
  private Optional<Marker> ignored(SourceField field) {
    return tracer.isShown(field) ? Optional.empty() : byCodes(field).or(() -> byName(field));
  }

  private Optional<Marker> byCodes(SourceField field) {
    Object base = tracer.lab().base(field);
    return tracer.codes(field).stream()
        .filter(OpCodes::saysDelete)
        .findFirst()
        .map(code -> new Marker(field, base, base, code));
  }

  private Optional<Marker> byName(SourceField field) {
    if (NameHints.saysOperation(field.name())
        && field.kind() == Kind.TEXT
        && tracer.codes(field).isEmpty()) {
      return Optional.of(new Marker(field, "I", "U", "D"));
    } else if (!NameHints.saysDeleted(field.name())) {
      return Optional.empty();
    } else if (field.kind().isInstant()) {
      return Optional.of(new Marker(field, null, null, RowLab.NOW));
    }
    return OpCodes.flagValues(field.kind(), tracer.codes(field))
        .map(values -> new Marker(field, values.get(0), values.get(0), values.get(1)));
  }

  /** A field that is said to mark deletions. */
  Optional<Marker> stated(SourceField field) {
    if (field.kind() == Kind.BOOLEAN) {
      return as(field).or(() -> Optional.of(Marker.flag(field)));
    }
    return as(field)
        .filter(marker -> marker.deletion() != null)
        .or(() -> byCodes(field))
        .or(() -> byName(field));
  }

  private Optional<Marker> as(SourceField field) {
    Object base = tracer.lab().base(field);
    // A test for empty text rejects bad rows.
    List<Object> codes =
        tracer.marks(field).stream()
            .filter(code -> !code.equals(base) && !code.equals(""))
            .toList();
    Object deletion =
        codes.stream()
            .sorted(Comparator.comparing(code -> !OpCodes.saysDelete(code)))
            .filter(
                code ->
                    !OpCodes.saysUpdate(code) && !OpCodes.saysInsert(code) && deletes(field, code))
            .findFirst()
            .orElse(null);
    Object update = base;
    for (Object code : codes) {
      boolean onlyUpdates = !code.equals(deletion) && !inserts(field, code);
      if (OpCodes.saysUpdate(code)
          ? deletion != null || onlyUpdates
          : onlyUpdates && Objects.equals(update, base) && updates(field, code)) {
        update = code;
      }
    }
    return deletion == null && Objects.equals(update, base)
        ? Optional.empty()
        : Optional.of(new Marker(field, base, update, deletion));
  }

  private boolean deletes(SourceField field, Object code) {
    boolean inserts = inserts(field, code);
    if (!updates(field, code)) {
      boolean othersUpdate =
          updates(field, tracer.lab().base(field))
              || tracer.codes(field).stream().anyMatch(other -> updates(field, other));
      return !inserts
          || (othersUpdate && !tracer.survives(tracer.afterChange(delivery, changed(field, code))));
    }
    boolean isFlag =
        field.kind() == Kind.BOOLEAN || field.kind().isInstant() || OpCodes.saysDelete(code);
    return (!inserts && isFlag)
        || startsAVersionUnseen(field, code)
        || (inserts && arrivesClosed(field, code))
        || (isInert(field, code) && !isInert(field, tracer.lab().base(field)));
  }

  /** A flag or a lone code that starts a version, yet shows in no column, was meant to end one. */
  private boolean startsAVersionUnseen(SourceField field, Object code) {
    return (field.kind() == Kind.BOOLEAN || tracer.codes(field).size() == 1)
        && !field.kind().isInstant()
        && !tracer.isShown(field)
        && Stream.of(delivery, Delivery.APPEND)
            .anyMatch(
                way ->
                    tracer.afterChange(way, Map.of(field, code)).rows().size()
                        > tracer.afterChange(way, Map.of()).rows().size());
  }

  /**
   * Whether a row with this code looks closed from the start, as an ordinary change leaves the row
   * before it.
   */
  private boolean arrivesClosed(SourceField field, Object code) {
    Observed alone = tracer.lab().alone(Map.of(field, code));
    Observed changed = tracer.afterChange(delivery, varied(field));
    return changed.rows().size() > 1
        && tracer.first().differences(alone).stream()
            .filter(
                one ->
                    tracer.dependencies().get(one).stream().noneMatch(varied(field)::containsKey))
            .filter(one -> Boolean.TRUE.equals(Kind.BOOLEAN.cellIfAny(tracer.first().cell(one))))
            .filter(
                one ->
                    !Collections.disjoint(
                        changed.select(List.of(one)), tracer.first().select(List.of(one))))
            .anyMatch(one -> changed.select(List.of(one)).containsAll(alone.select(List.of(one))));
  }

  private boolean inserts(SourceField field, Object code) {
    return !tracer.lab().alone(Collections.singletonMap(field, code)).isEmpty();
  }

  /** Whether a change with this code shows its values. */
  private boolean updates(SourceField field, @Nullable Object code) {
    return tracer.shows(tracer.afterChange(delivery, changed(field, code)), varied(field));
  }

  /** Whether a second change with this code has no effect, as a second deletion has none. */
  private boolean isInert(SourceField field, @Nullable Object code) {
    Batch once = Batch.of(delivery, changed(field, code));
    Observed twice =
        tracer.lab().after(once, Batch.of(delivery, Collections.singletonMap(field, code)));
    return twice.select(tracer.content()).equals(tracer.lab().after(once).select(tracer.content()));
  }

  private Map<SourceField, @Nullable Object> changed(SourceField field, @Nullable Object code) {
    Map<SourceField, @Nullable Object> row = varied(field);
    row.put(field, code);
    return row;
  }

  private Map<SourceField, @Nullable Object> varied(SourceField field) {
    List<SourceField> others = attributes.stream().filter(one -> !one.equals(field)).toList();
    List<SourceField> plain = others.stream().filter(one -> tracer.codes(one).isEmpty()).toList();
    return tracer.varying(plain.isEmpty() ? others : plain);
  }
}
