package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multisets;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.api.lineage.ColumnPath;
import dev.varve.sql.internal.api.lineage.ColumnUse;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.generate.Domains;
import dev.varve.testkit.internal.generate.Vocabulary;
import dev.varve.testkit.internal.infer.RowLab.Batch;
import dev.varve.testkit.internal.infer.RowLab.Delivery;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a row that gets through a pipeline, and then which columns of the target depend on each of
 * its fields, by changing one at a time.
 */
final class Tracer {
  private final Setting setting;
  private final TableName target;
  private final Map<SourceField, List<Object>> samples = new LinkedHashMap<>();
  private final Map<SourceField, Object> others = new HashMap<>();
  private final SetMultimap<ResultColumn, SourceField> dependencies = LinkedHashMultimap.create();
  private final RowLab lab;
  private final Observed first;

  Tracer(Setting setting, List<SourceField> fields, TableName target, Places places) {
    this.setting = setting;
    this.target = target;
    fields.forEach(field -> samples.put(field, findSamples(field)));
    lab = new BaseRowFinder(setting.job(), target, places).find(likeliestRow(), guesses());
    first = lab.alone(Map.of());
    List<ResultColumn> noise = first.differences(lab.alone(Map.of()));
    fields.forEach(field -> trace(field, noise));
    if (dependencies.values().stream().allMatch(field -> field.kind().isInstant())) {
      throw new NothingArrives(
          places.unclear(
              "target.table", target + " shows nothing of " + fields.get(0).table() + "."),
          true);
    }
  }

  RowLab lab() {
    return lab;
  }

  /** The target after the base row. */
  Observed first() {
    return first;
  }

  SetMultimap<ResultColumn, SourceField> dependencies() {
    return dependencies;
  }

  boolean isShown(SourceField field) {
    return dependencies.containsValue(field);
  }

  /** Whether a column of the target's primary key is a copy of this field. */
  boolean isInTargetKey(SourceField field) {
    return dependencies.keySet().stream()
        .filter(setting.factsOf(target)::isInPrimaryKey)
        .filter(column -> dependencies.get(column).equals(Set.of(field)))
        .anyMatch(
            column -> Objects.equals(first.cell(column), column.kind().cellIfAny(lab.base(field))));
  }

  ColumnUse use(SourceField field) {
    return setting.uses().of(field.path());
  }

  /** Values that get through, the base row's first. */
  List<Object> knownValues(SourceField field) {
    return Stream.concat(Stream.of(lab.base(field), others.get(field)), lookedUp(field).stream())
        .filter(value -> value != null && !field.kind().isInstant())
        .<Object>map(Objects::requireNonNull)
        .toList();
  }

  /** The fields of other sources that a field is joined on, and itself. */
  List<SourceField> twins(SourceField field) {
    return samples.keySet().stream()
        .filter(
            other ->
                other.equals(field)
                    || (!other.table().equals(field.table())
                        && !field.kind().isInstant()
                        && use(field).partners().contains(other.path())))
        .toList();
  }

  /** How a row differs from the base row when some fields take their other values. */
  Map<SourceField, @Nullable Object> varying(Collection<SourceField> fields) {
    Map<SourceField, @Nullable Object> row = new HashMap<>();
    fields.stream()
        .filter(others::containsKey)
        .forEach(field -> row.putAll(setting(field, others.get(field))));
    return row;
  }

  Map<SourceField, @Nullable Object> setting(SourceField field, @Nullable Object value) {
    Map<SourceField, @Nullable Object> row = new HashMap<>();
    twins(field).forEach(twin -> row.put(twin, twin.kind().cellIfAny(value)));
    return row;
  }

  /** The values that the SQL may treat specially. */
  List<Object> codes(SourceField field) {
    if (field.kind().isInstant()) {
      return isOptionalTime(field) ? List.of(RowLab.NOW) : List.of();
    }
    List<Object> constants = field.kind() == Kind.BOOLEAN ? List.of(true) : use(field).constants();
    return OpCodes.withCompanions(cells(field, constants));
  }

  /** The values to try as the mark of a deletion: its codes, or a time that the base row lacks. */
  List<Object> marks(SourceField field) {
    return field.kind().isInstant() && lab.base(field) == null ? List.of(RowLab.NOW) : codes(field);
  }

  /**
   * The columns that say something of a row other than when it was written or how it is numbered:
   * its values, its end and its flags.
   */
  List<ResultColumn> content() {
    return first.columns().stream()
        .filter(
            column -> {
              Object cell = first.cell(column);
              Set<SourceField> fields = dependencies.get(column);
              if (!fields.isEmpty()) {
                return fields.stream()
                    .noneMatch(
                        one ->
                            (one.kind().isInstant() && lab.base(one) != null)
                                || lab.isCounter(one));
              }
              return !lab.timetable().isNear(cell)
                  && (!column.kind().isNumber() || lab.timetable().isFarFuture(cell))
                  && !(cell instanceof String text
                      && text.length() > 10
                      && !lab.timetable().isFarFuture(cell));
            })
        .toList();
  }

  /** Whether the base row's image is still there, unchanged, after some batches. */
  boolean survives(Observed later) {
    return Multisets.containsOccurrences(later.select(content()), first.select(content()));
  }

  /** Whether a row of the target shows the values that some fields give when they are varied. */
  boolean shows(Observed seen, Map<SourceField, @Nullable Object> row) {
    Observed alone = lab.alone(row);
    List<ResultColumn> columns =
        first.differences(alone).stream()
            .filter(one -> !Collections.disjoint(row.keySet(), dependencies.get(one)))
            .toList();
    return !alone.isEmpty()
        && columns.stream()
            .anyMatch(one -> seen.select(List.of(one)).containsAll(alone.select(List.of(one))));
  }

  Observed afterChange(Delivery delivery, Map<SourceField, @Nullable Object> row) {
    return lab.after(Batch.of(delivery, row));
  }

  /** A time such as that of a deletion, which most rows lack. */
  private boolean isOptionalTime(SourceField field) {
    return use(field).isNullTested() && use(field).orderings() == 0 && !use(field).isRanged();
  }

  private List<Object> findSamples(SourceField field) {
    List<Object> listed = listed(field);
    if (!listed.isEmpty()) {
      return listed;
    }
    Set<Object> values = new LinkedHashSet<>(lookedUp(field));
    List<Object> general =
        Domains.forAttribute(field.type(), field.type(), Vocabulary.of("")).values();
    general.stream().filter(value -> !codes(field).contains(value)).limit(2).forEach(values::add);
    values.addAll(codes(field));
    values.addAll(examples(field));
    return List.copyOf(values);
  }

  /** The only values that a description allows, if it lists any. */
  private List<Object> listed(SourceField field) {
    return setting.specOf(field.table()).values().entrySet().stream()
        .filter(one -> one.getKey().equalsIgnoreCase(field.label()))
        .flatMap(one -> cells(field, one.getValue()).stream())
        .toList();
  }

  private List<Object> examples(SourceField field) {
    return field.kind().isInstant() ? List.of() : cells(field, use(field).examples());
  }

  private static List<Object> cells(SourceField field, List<Object> values) {
    return values.stream().flatMap(one -> field.kind().cell(one).stream()).toList();
  }

  /** The values that a join could find for a field in a table of fixed rows. */
  List<Object> lookedUp(SourceField field) {
    List<Object> values = new ArrayList<>();
    for (TableName lookup : field.kind().isInstant() ? List.<TableName>of() : setting.lookups()) {
      try (ScratchDatabase sandbox = setting.job().fresh().get()) {
        Observed rows = Observed.in(sandbox, lookup);
        for (ResultColumn column : rows.columns()) {
          if (Sets.union(use(field).partners(), use(field).bounds())
              .contains(ColumnPath.of(column.name()))) {
            rows.rows().stream()
                .flatMap(row -> Stream.ofNullable(row.get(column.name())))
                .flatMap(cell -> field.kind().cell(cell).stream())
                .distinct()
                .limit(4)
                .forEach(values::add);
          }
        }
      }
    }
    return values;
  }

  private Map<SourceField, @Nullable Object> likeliestRow() {
    Map<SourceField, @Nullable Object> row = new LinkedHashMap<>();
    samples.forEach(
        (field, values) -> {
          if (field.kind().isInstant()) {
            row.put(field, isOptionalTime(field) ? null : RowLab.NOW);
          } else {
            row.put(field, OpCodes.ordinary(codes(field)).orElse(Iterables.getFirst(values, null)));
          }
        });
    return row;
  }

  /** For each field, the ways in which a row that gets through may differ from the likeliest. */
  private ListMultimap<SourceField, Map<SourceField, @Nullable Object>> guesses() {
    ListMultimap<SourceField, Map<SourceField, @Nullable Object>> guesses =
        LinkedListMultimap.create();
    for (SourceField field : samples.keySet()) {
      if (field.kind().isInstant()) {
        guesses.put(
            field, Collections.singletonMap(field, isOptionalTime(field) ? RowLab.NOW : null));
      } else {
        Iterables.concat(examples(field), codes(field))
            .forEach(value -> guesses.put(field, setting(field, value)));
      }
    }
    return guesses;
  }

  private void trace(SourceField field, List<ResultColumn> noise) {
    if (field.kind().isInstant()) {
      traceTime(field, noise);
      return;
    }
    for (Object value : requireNonNull(samples.get(field))) {
      Observed seen = value.equals(lab.base(field)) ? null : lab.alone(setting(field, value));
      if (seen != null && hasAsManyRows(seen)) {
        note(field, value, seen, noise);
        if (!isShown(field) && field.kind() == Kind.TEXT) {
          traceDigit(field, noise);
        }
        if (!isShown(field)) {
          traceExample(field, noise);
        }
        if (!isShown(field) && hasSeveralSources()) {
          traceLater(field, value);
        }
        return;
      }
    }
  }

  /** A load that keeps only the digits of some text makes the same of all letters. */
  private void traceDigit(SourceField field, List<ResultColumn> noise) {
    Observed seen = codes(field).isEmpty() ? lab.alone(setting(field, "7")) : first;
    if (hasAsManyRows(seen) && !noise.containsAll(first.differences(seen))) {
      note(field, "7", seen, noise);
    }
  }

  /** A load that blanks invalid values makes the same of most. */
  private void traceExample(SourceField field, List<ResultColumn> noise) {
    for (Object value : Iterables.limit(examples(field), 1)) {
      Observed seen = lab.alone(setting(field, value));
      if (hasAsManyRows(seen)) {
        note(field, value, seen, noise);
      }
    }
  }

  /** A wrong join may show a source's values only from the next change on. */
  private void traceLater(SourceField field, Object value) {
    Observed usual = lab.twice(Map.of());
    Observed seen = lab.twice(setting(field, value));
    for (ResultColumn column : usual.columns()) {
      List<ResultColumn> one = List.of(column);
      if (first.cell(column) == null
          && !column.kind().isInstant()
          && !usual.select(one).elementSet().equals(seen.select(one).elementSet())) {
        dependencies.put(column, field);
      }
    }
  }

  /**
   * Moving one source's time past another's may change what is joined, or add a row. So the move
   * that alters the fewest other columns counts, and as a last resort all times move together.
   */
  private void traceTime(SourceField field, List<ResultColumn> noise) {
    LocalDateTime event = lab.timetable().event(0);
    Map<Object, Observed> moves = new LinkedHashMap<>();
    for (LocalDateTime time :
        List.of(event.minusDays(1), event.minusMinutes(1), event.plusDays(1))) {
      Observed seen =
          field.at(time).equals(field.at(event)) ? null : lab.alone(setting(field, field.at(time)));
      if (seen != null && hasAsManyRows(seen)) {
        moves.put(field.at(time), seen);
        if (!hasSeveralSources()) {
          break;
        }
      }
    }
    if (moves.isEmpty() && hasSeveralSources() && lab.base(field) != null) {
      Map<SourceField, @Nullable Object> earlier = new HashMap<>();
      samples.keySet().stream()
          .filter(one -> one.kind().isInstant() && lab.base(one) != null && use(one).isOrdered())
          .forEach(one -> earlier.put(one, one.at(event.minusDays(1))));
      moves.put(field.at(event.minusDays(1)), lab.alone(earlier));
    }
    moves.entrySet().stream()
        .filter(move -> hasAsManyRows(move.getValue()))
        .min(
            Comparator.comparing(
                move ->
                    first.differences(move.getValue()).stream()
                        .filter(one -> !one.kind().isInstant())
                        .count()))
        .ifPresent(move -> note(field, move.getKey(), move.getValue(), noise));
  }

  private boolean hasSeveralSources() {
    return samples.keySet().stream().map(SourceField::table).distinct().count() > 1;
  }

  private boolean hasAsManyRows(Observed seen) {
    return seen.rows().size() == first.rows().size();
  }

  private void note(SourceField field, Object value, Observed seen, List<ResultColumn> noise) {
    others.put(field, value);
    first.differences(seen).stream()
        .filter(one -> !noise.contains(one))
        .forEach(one -> dependencies.put(one, field));
  }
}
