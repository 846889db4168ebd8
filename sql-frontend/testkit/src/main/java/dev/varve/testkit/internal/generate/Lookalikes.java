package dev.varve.testkit.internal.generate;

import static dev.varve.testkit.internal.generate.Palettes.with;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the pairs of different rows that careless SQL takes for equal. Any other difference would
 * hide the mistake, so each pair differs in just one or two cells. There are few enough to try all.
 */
final class Lookalikes {
  /**
   * In a row of nothing but one seed, it makes no difference to the joined text which cell holds
   * the seed twice, whatever the order of the columns. The digit works for numbers too.
   */
  static final List<String> SEEDS = List.of("1", "a");

  private static final List<BigDecimal> CARRIES =
      Stream.of(11, 101, 1001).map(BigDecimal::new).toList();

  /** Columns further apart are not paired, which keeps the list linear in a table's width. */
  private static final int REACH = 12;

  /** A prime above any number of pairs, so that its multiples visit each once in a round. */
  private static final long STRIDE = 15_485_863;

  private final List<Domain> domains;
  private final boolean nulls;
  private final boolean markers;
  private final List<Supplier<List<List<@Nullable Object>>>> pairs = new ArrayList<>();

  Lookalikes(List<Domain> domains, boolean nulls, boolean markers) {
    this.domains = domains;
    this.nulls = nulls;
    this.markers = markers;
    List<@Nullable Object> plain = filledWith("");
    for (int column = 0; column < domains.size(); column++) {
      addNearCells(plain, column);
    }
    for (int second = 1; second < domains.size(); second++) {
      for (int first = Math.max(0, second - REACH); first < second; first++) {
        addSwaps(plain, first, second);
        addCarries(plain, first, second);
        addCarries(plain, second, first);
      }
    }
    SEEDS.forEach(this::addJoinedAlike);
  }

  int size() {
    return pairs.size();
  }

  /**
   * The pair at a place in a shuffled order, counting round and round; no rows if there is none.
   */
  List<List<@Nullable Object>> get(long place) {
    return pairs.isEmpty()
        ? List.of()
        : pairs.get(Math.floorMod(place * STRIDE, pairs.size())).get();
  }

  /** Each value beside the simplest, beside its neighbour, and beside the NULL it may stand for. */
  private void addNearCells(List<@Nullable Object> plain, int column) {
    Domain domain = domains.get(column);
    List<Object> values = new ArrayList<>(domain.values());
    if (markers) {
      values.addAll(domain.markers());
    }
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      Set<@Nullable Object> others = new LinkedHashSet<>();
      if (i > 0 && i < domain.values().size()) {
        others.addAll(List.of(values.get(0), values.get(i - 1)));
      }
      if (nulls && domain.nullable()) {
        others.add(null);
      }
      for (Object other : others) {
        pairs.add(() -> List.of(with(plain, column, other), with(plain, column, value)));
      }
    }
  }

  /** The same cells in other columns are alike to a sum, and to a join that skips NULL. */
  private void addSwaps(List<@Nullable Object> plain, int first, int second) {
    Domain a = domains.get(first);
    Domain b = domains.get(second);
    if (a.values().size() > 1 && b.values().size() > 1) {
      pairs.add(
          () ->
              List.of(
                  with(plain, first, a.values().get(1)), with(plain, second, b.values().get(1))));
    }
  }

  /** Pairs such as (2, 1) and (1, 101), which are alike when packed as {@code 100 * a + b}. */
  private void addCarries(List<@Nullable Object> plain, int high, int low) {
    Object two = new BigDecimal(2);
    for (Object carried : CARRIES) {
      if (domains.get(high).values().contains(two) && domains.get(low).values().contains(carried)) {
        pairs.add(() -> List.of(with(plain, high, two), with(plain, low, carried)));
      }
    }
  }

  /** Pairs such as (1, 11) and (11, 1), or (1, NULL) and (NULL, 1). */
  private void addJoinedAlike(String seed) {
    List<@Nullable Object> base = filledWith(seed);
    for (int column = 1; column < domains.size(); column++) {
      int second = column;
      Domain b = domains.get(second);
      List<String> doubles = new ArrayList<>(List.of(seed + seed, seed + " " + seed));
      b.markers().stream()
          .map(Object::toString)
          .filter(text -> markers && text.startsWith(seed) && text.endsWith(seed))
          .forEach(doubles::add);
      for (int other = Math.max(0, second - REACH); other < second; other++) {
        int first = other;
        Domain a = domains.get(first);
        for (String doubled : doubles) {
          Optional<Object> inFirst = a.spelt(doubled);
          Optional<Object> inSecond = b.spelt(doubled);
          if (inFirst.isPresent() && inSecond.isPresent()) {
            pairs.add(
                () ->
                    List.of(with(base, first, inFirst.get()), with(base, second, inSecond.get())));
          }
        }
        if (a.values().contains("") && b.values().contains("")) {
          pairs.add(() -> List.of(with(base, first, ""), with(base, second, "")));
        }
        if (nulls && a.nullable() && b.nullable()) {
          pairs.add(() -> List.of(with(base, first, null), with(base, second, null)));
        }
      }
    }
  }

  /** A row that holds the text wherever it can, and elsewhere the simplest value. */
  private List<@Nullable Object> filledWith(String text) {
    return domains.stream()
        .<@Nullable Object>map(domain -> domain.spelt(text).orElse(domain.values().get(0)))
        .toList();
  }
}
