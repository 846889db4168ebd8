package dev.varve.testkit.internal.generate;

import dev.varve.testkit.feed.Input;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Picks the few rows of cells that one feed draws on.
 *
 * <p>Bugs need coincidences: a value that returns, two rows that differ in just the column that a
 * comparison forgot, two that hash alike. Independent random cells almost never coincide, so a
 * palette is a handful of rows that are built to be confused with each other.
 */
final class Palettes {
  /**
   * In a row of nothing but one seed, it makes no difference to the joined text which cell holds
   * the seed twice, whatever the order of the columns. The digit works for numbers too.
   */
  static final List<String> SEEDS = List.of("1", "a");

  private static final int PLAIN_VALUES = 3;

  private final List<Domain> domains;
  private final boolean nulls;
  private final boolean markers;
  private final Dice dice;

  Palettes(List<Domain> domains, Set<Input> inputs, Dice dice) {
    this.domains = domains;
    this.nulls = inputs.contains(Input.NULLS);
    this.markers = inputs.contains(Input.MARKERS);
    this.dice = dice;
  }

  /** Different rows; as many as asked for, if the columns have that many. */
  List<List<@Nullable Object>> pick(int size) {
    Set<List<@Nullable Object>> rows = new LinkedHashSet<>();
    if (domains.isEmpty()) {
      return List.of(List.of());
    }
    int style = dice.below(10);
    if (size > 1 && style < 3) {
      rows.addAll(lookalikes());
    } else if (size > 1 && style < 6 && domains.size() > 1) {
      rows.addAll(style == 3 ? swapped() : joinedAlike());
    }
    boolean wide = style >= 8;
    if (rows.isEmpty()) {
      rows.add(row(wide));
    }
    for (int attempt = 0; rows.size() < size && attempt < 4 * size; attempt++) {
      int column = dice.below(domains.size());
      List<@Nullable Object> near = dice.pick(List.copyOf(rows));
      rows.add(dice.chance(0.8) ? with(near, column, cell(column, wide)) : row(wide));
    }
    return List.copyOf(rows);
  }

  /** The n-th of as many different rows as the columns have room for. */
  static Optional<List<Object>> nth(List<Domain> domains, int n) {
    List<Object> row = new ArrayList<>();
    boolean unique = n == 0;
    for (Domain domain : domains) {
      Optional<Object> cell = unique ? Optional.empty() : domain.series().apply(n);
      row.add(cell.or(() -> domain.series().apply(0)).orElse(domain.values().get(0)));
      unique |= cell.isPresent();
    }
    return unique ? Optional.of(row) : Optional.empty();
  }

  /**
   * Two rows that differ in one cell, and barely: neighbours, or NULL and what stands in for it.
   */
  private List<List<@Nullable Object>> lookalikes() {
    int column = dice.below(domains.size());
    Domain domain = domains.get(column);
    List<Object> values = domain.values();
    List<@Nullable Object> base = row(false);
    if (nulls && domain.nullable() && dice.chance(0.5)) {
      Object standIn =
          dice.chance(0.5)
              ? domain.spelt(dice.pick(List.of("(empty)", "0", "-1"))).orElseGet(() -> any(domain))
              : any(domain);
      return List.of(with(base, column, null), with(base, column, standIn));
    }
    int place = dice.below(values.size());
    int other = dice.chance(0.7) ? (place + 1) % values.size() : 0;
    return List.of(with(base, column, values.get(place)), with(base, column, values.get(other)));
  }

  /**
   * Two rows with the same cells in other columns: alike to a sum, or to a join that skips NULL.
   */
  private List<List<@Nullable Object>> swapped() {
    List<Integer> pair = twoColumns();
    List<@Nullable Object> row = row(false);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    boolean withNull = nulls && dice.chance(0.5);
    for (int turn = 0; turn < 2; turn++) {
      List<Object> first = domains.get(pair.get(turn)).values();
      Domain second = domains.get(pair.get(1 - turn));
      Object other = second.values().get(Math.min(1, second.values().size() - 1));
      rows.add(
          with(
              with(row, pair.get(turn), first.get(0)),
              pair.get(1 - turn),
              withNull && second.nullable() ? null : other));
    }
    return rows;
  }

  /** Two rows such as (1, 11) and (11, 1). */
  private List<List<@Nullable Object>> joinedAlike() {
    String seed = dice.pick(SEEDS);
    List<Integer> pair = twoColumns();
    List<String> separated =
        domains.get(pair.get(0)).markers().stream()
            .map(Object::toString)
            .filter(text -> markers && text.startsWith(seed) && text.endsWith(seed))
            .toList();
    String doubled =
        dice.pick(
            separated.isEmpty() ? List.of(seed + seed, seed + seed, seed + " " + seed) : separated);
    List<@Nullable Object> base = new ArrayList<>();
    domains.forEach(domain -> base.add(domain.spelt(seed).orElse(domain.values().get(0))));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int column : pair) {
      domains.get(column).spelt(doubled).ifPresent(cell -> rows.add(with(base, column, cell)));
    }
    return rows;
  }

  private List<Integer> twoColumns() {
    List<Integer> columns = new ArrayList<>(IntStream.range(0, domains.size()).boxed().toList());
    int first = columns.remove(dice.below(columns.size()));
    return List.of(first, dice.pick(columns));
  }

  private List<@Nullable Object> row(boolean wide) {
    List<@Nullable Object> row = new ArrayList<>();
    double nullChance = dice.oneOf(0, 0, 1);
    for (int column = 0; column < domains.size(); column++) {
      Object cell = cell(column, wide);
      row.add(
          cell == null && !dice.chance(nullChance) ? domains.get(column).values().get(0) : cell);
    }
    return row;
  }

  private @Nullable Object cell(int column, boolean wide) {
    Domain domain = domains.get(column);
    if (nulls && domain.nullable() && dice.chance(0.3)) {
      return null;
    }
    List<Object> values = domain.values();
    return wide ? any(domain) : values.get(dice.below(Math.min(PLAIN_VALUES, values.size())));
  }

  private Object any(Domain domain) {
    boolean marker = markers && !domain.markers().isEmpty() && dice.chance(0.6);
    return dice.pick(marker ? domain.markers() : domain.values());
  }

  static List<@Nullable Object> with(
      List<? extends @Nullable Object> row, int column, @Nullable Object cell) {
    List<@Nullable Object> changed = new ArrayList<>(row);
    changed.set(column, cell);
    return Collections.unmodifiableList(changed);
  }
}
