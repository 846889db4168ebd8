package dev.varve.testkit.internal.infer;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.generate.Domain;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.ResultColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loads each value of each attribute into an empty target. That shows which columns depend on the
 * attribute, which are plain copies of it, and which values the pipeline does not take.
 */
final class ValueSweep {
  private static final int KEYS_IN_A_LOAD = 60;

  /** A value in one attribute of the plainest row. */
  private record Sample(SourceField field, @Nullable Object value) {}

  private final Rehearsal rehearsal;
  private final List<SourceField> attributes;
  private final List<List<Object>> keys;
  private final boolean keyIsCopied;
  private final Map<List<Object>, Observed> plain = new HashMap<>();
  private final Map<Sample, Map<String, @Nullable Object>> images = new LinkedHashMap<>();
  private final SetMultimap<ResultColumn, SourceField> dependencies = LinkedHashMultimap.create();

  /**
   * @param byKey the columns that differ between keys with the same values
   */
  ValueSweep(Rehearsal rehearsal, boolean keyIsCopied, Set<ResultColumn> byKey) {
    this.rehearsal = rehearsal;
    this.keyIsCopied = keyIsCopied;
    Sources sources = rehearsal.sources();
    this.attributes = sources.isUnion() ? sources.first().attributes() : sources.attributes();
    this.keys = rehearsal.keys(KEYS_IN_A_LOAD);
    List<Sample> samples = new ArrayList<>();
    for (SourceField field : attributes) {
      Domain domain = domain(field);
      domain.values().forEach(value -> samples.add(new Sample(field, value)));
      if (domain.nullable()) {
        samples.add(new Sample(field, null));
      }
    }
    Lists.partition(samples, keys.size()).forEach(this::load);
    Observed first = plainImage(keys.get(0));
    images.forEach(
        (sample, row) ->
            first.columns().stream()
                .filter(
                    one ->
                        !byKey.contains(one)
                            && !Objects.equals(row.get(one.name()), first.cell(one)))
                .forEach(one -> dependencies.put(one, sample.field())));
  }

  SetMultimap<ResultColumn, SourceField> dependencies() {
    return dependencies;
  }

  /** The values of a field that give no row, or an error. */
  List<Object> refused(SourceField field) {
    return attributes.contains(field)
        ? domain(field).values().stream()
            .filter(value -> !images.containsKey(new Sample(field, value)))
            .toList()
        : List.of();
  }

  /** How a column differs from a field, such as {@code a gives A}; empty if it is a plain copy. */
  Optional<String> alteration(ResultColumn column, SourceField field) {
    for (Map.Entry<Sample, Map<String, @Nullable Object>> image : images.entrySet()) {
      Object value = image.getKey().value();
      Object cell = image.getValue().get(column.name());
      if (image.getKey().field().equals(field)
          && !Objects.equals(value, Shown.copy(column, field).cell(cell))) {
        return Optional.of(CellText.shown(value) + " gives " + CellText.shown(cell));
      }
    }
    return Optional.empty();
  }

  private Domain domain(SourceField field) {
    return rehearsal.rules().attributes().get(attributes.indexOf(field));
  }

  /** Loads the samples under different keys. One that is not then found is tried again alone. */
  private void load(List<Sample> samples) {
    List<Change> batch = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      List<@Nullable Object> row = rehearsal.row(0);
      row.set(attributes.indexOf(samples.get(i).field()), samples.get(i).value());
      batch.addAll(rehearsal.set(keys.get(i), row));
    }
    Observed seen = rehearsal.run(List.of(batch));
    if (samples.size() == 1) {
      seen.rows().forEach(row -> images.put(samples.get(0), row));
      return;
    }
    Map<List<@Nullable Object>, Map<String, @Nullable Object>> rows = new HashMap<>();
    seen.rows().forEach(row -> rows.put(rehearsal.keyOf(row), row));
    List<Sample> missing = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      Map<String, @Nullable Object> row = rows.get(imageOfKey(keys.get(i)));
      if (row == null) {
        missing.add(samples.get(i));
      } else {
        images.put(samples.get(i), row);
      }
    }
    Lists.partition(missing, seen.isEmpty() ? (missing.size() + 1) / 2 : 1).forEach(this::load);
  }

  private List<? extends @Nullable Object> imageOfKey(List<Object> key) {
    return keyIsCopied || plainImage(key).isEmpty()
        ? key
        : rehearsal.keyOf(plainImage(key).rows().get(0));
  }

  private Observed plainImage(List<Object> key) {
    return plain.computeIfAbsent(
        key, one -> rehearsal.run(List.of(rehearsal.set(one, rehearsal.row(0)))));
  }
}
