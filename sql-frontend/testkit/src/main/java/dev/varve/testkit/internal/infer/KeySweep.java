package dev.varve.testkit.internal.infer;

import dev.varve.testkit.internal.generate.Domain;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.ResultColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads each value of each part of the key. That shows which columns copy the key, and which values
 * the pipeline refuses or takes for another, as one that trims its keys rightly does.
 */
final class KeySweep {
  private final List<SourceField> fields;
  private final List<Shown> candidates;
  private final List<Domain> domains;
  private final Map<ResultColumn, String> alterations = new HashMap<>();
  private final Set<SourceField> filled = new HashSet<>();
  private final List<String> filters = new ArrayList<>();
  private final Set<ResultColumn> stated;

  /** The stated columns are those that a description says are copies. */
  KeySweep(Rehearsal rehearsal, List<Shown> candidates, Set<ResultColumn> stated) {
    this.fields = rehearsal.sources().key();
    this.candidates = candidates;
    this.stated = stated;
    this.domains = new ArrayList<>(rehearsal.rules().key());
    for (int part = 0; part < fields.size(); part++) {
      domains.set(part, sweep(rehearsal, part));
    }
  }

  /** Loads each value of one part of the key, and gives those that feeds may use. */
  private Domain sweep(Rehearsal rehearsal, int part) {
    Domain all = domains.get(part);
    Set<List<@Nullable Object>> images = new HashSet<>();
    List<Object> distinct = new ArrayList<>();
    int refused = 0;
    for (Object value : all.values()) {
      List<Object> key = new ArrayList<>(rehearsal.keys(1).get(0));
      key.set(part, value);
      Observed seen = rehearsal.run(List.of(rehearsal.set(key, rehearsal.row(0))));
      if (seen.isEmpty()) {
        refused++;
        continue;
      }
      candidates.forEach(shown -> compare(shown, key, seen.cell(shown.column())));
      if (images.add(rehearsal.keyOf(seen.rows().get(0)))) {
        distinct.add(value);
      }
    }
    SourceField field = fields.get(part);
    if (distinct.isEmpty()
        || candidates.stream().anyMatch(one -> one.fields().contains(field) && isLost(one))) {
      return all;
    } else if (2 * refused > all.values().size()) {
      // Behind a filter that most keys fail, no others are made up.
      filters.add(
          "%s is only %s, since other values give no row"
              .formatted(field.label(), CellText.shownFew(distinct)));
      return all.retain(distinct::contains);
    }
    return candidates.stream().anyMatch(one -> stated.contains(one.column()))
        ? all
        : all.withValues(distinct);
  }

  List<Domain> domains() {
    return domains;
  }

  /**
   * A copy of each part of the key, or if one has none, every column that depends on the key alone.
   */
  List<Shown> columns() {
    List<Shown> copies = new ArrayList<>();
    for (SourceField field : fields) {
      candidates.stream()
          .filter(one -> one.fields().equals(List.of(field)) && isCopy(one))
          .min(
              Comparator.<Shown, Boolean>comparing(one -> !stated.contains(one.column()))
                  .thenComparing(one -> !one.column().name().equals(field.name())))
          .ifPresent(copies::add);
    }
    return copies.size() == fields.size()
        ? copies
        : candidates.stream().map(one -> isCopy(one) ? one : one.derived()).toList();
  }

  List<String> notes() {
    Stream<String> derived =
        columns().stream()
            .filter(one -> !one.isCopy())
            .map(
                one ->
                    "%s comes from %s: %s"
                        .formatted(
                            one.column().label(),
                            String.join(", ", SourceField.labels(one.fields())),
                            alterations.get(one.column())));
    return Stream.concat(derived, filters.stream()).toList();
  }

  private boolean isCopy(Shown shown) {
    return stated.contains(shown.column())
        || !alterations.containsKey(shown.column())
        || isLost(shown);
  }

  /** Whether a column could copy a part of the key, of which the target shows only NULL. */
  private boolean isLost(Shown shown) {
    return shown.isCopy() && !filled.containsAll(shown.fields());
  }

  private void compare(Shown shown, List<Object> key, @Nullable Object cell) {
    List<Object> values =
        shown.fields().stream().map(field -> key.get(fields.indexOf(field))).toList();
    if (cell != null) {
      filled.addAll(shown.fields());
    }
    if (!shown.isCopy() || !values.get(0).equals(shown.cell(cell))) {
      alterations.putIfAbsent(
          shown.column(), CellText.shownTogether(values) + " gives " + CellText.shown(cell));
    }
  }
}
