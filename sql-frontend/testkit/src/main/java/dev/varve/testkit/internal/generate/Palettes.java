package dev.varve.testkit.internal.generate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Picks the few rows of cells that a key or a feed draws on.
 *
 * <p>Bugs need coincidences, such as a value that returns, or two rows that differ in just the
 * column that a comparison forgot. Independent random cells almost never coincide, so a palette is
 * a handful of rows, most of them one cell away from another.
 */
final class Palettes {
  private static final int PLAIN_VALUES = 3;

  private final List<Domain> domains;
  private final boolean nulls;
  private final boolean markers;
  private final Lookalikes lookalikes;

  Palettes(List<Domain> domains, boolean nulls, boolean markers) {
    this.domains = domains;
    this.nulls = nulls;
    this.markers = markers;
    this.lookalikes = new Lookalikes(domains, nulls, markers);
  }

  Lookalikes lookalikes() {
    return lookalikes;
  }

  /** Different rows; as many as asked for, if the columns have that many. */
  List<List<@Nullable Object>> pick(int size, Dice dice) {
    if (domains.isEmpty()) {
      return List.of(List.of());
    }
    boolean wide = dice.chance(0.25);
    Set<List<@Nullable Object>> rows = new LinkedHashSet<>();
    if (size > 1 && dice.chance(0.4)) {
      rows.addAll(lookalikes.get(dice.below(Integer.MAX_VALUE)));
    }
    for (int attempt = 0; rows.size() < size && attempt < 4 * size; attempt++) {
      int column = dice.below(domains.size());
      rows.add(
          rows.isEmpty() || dice.chance(0.2)
              ? row(wide, dice)
              : with(dice.pick(List.copyOf(rows)), column, cell(domains.get(column), wide, dice)));
    }
    return List.copyOf(rows);
  }

  /** The n-th of as many different rows as the columns have room for. */
  Optional<List<Object>> nth(int n) {
    List<Object> row = new ArrayList<>();
    boolean unique = n == 0;
    for (Domain domain : domains) {
      Optional<Object> cell = unique ? Optional.empty() : domain.series().apply(n);
      row.add(cell.orElse(domain.values().get(0)));
      unique |= cell.isPresent();
    }
    return unique ? Optional.of(row) : Optional.empty();
  }

  /** One NULL often blinds a whole comparison, so most rows start without any. */
  private List<@Nullable Object> row(boolean wide, Dice dice) {
    boolean keepsNulls = dice.chance(0.3);
    List<@Nullable Object> row = new ArrayList<>();
    for (Domain domain : domains) {
      Object cell = cell(domain, wide, dice);
      row.add(cell == null && !keepsNulls ? domain.values().get(0) : cell);
    }
    return row;
  }

  private @Nullable Object cell(Domain domain, boolean wide, Dice dice) {
    if (nulls && domain.nullable() && dice.chance(0.3)) {
      return null;
    }
    if (wide && markers && !domain.markers().isEmpty() && dice.chance(0.5)) {
      return dice.pick(domain.markers().asList());
    }
    List<Object> values = domain.values();
    return values.get(dice.below(wide ? values.size() : Math.min(PLAIN_VALUES, values.size())));
  }

  static List<@Nullable Object> with(
      List<? extends @Nullable Object> row, int column, @Nullable Object cell) {
    List<@Nullable Object> changed = new ArrayList<>(row);
    changed.set(column, cell);
    return Collections.unmodifiableList(changed);
  }
}
