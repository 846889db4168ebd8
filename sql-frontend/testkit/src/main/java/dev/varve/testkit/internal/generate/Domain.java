package dev.varve.testkit.internal.generate;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ImmutableSet;
import dev.varve.testkit.internal.table.CellText;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The cells that a feed may put in one column.
 *
 * @param values simplest first. Those that careless SQL confuses, such as {@code a} and {@code A},
 *     stand next to each other
 * @param markers more values, for feeds that may use markers
 * @param series the n-th of as many different values as the column has room for
 */
public record Domain(
    List<Object> values,
    ImmutableSet<Object> markers,
    boolean nullable,
    IntFunction<Optional<Object>> series) {

  /** Just these values. */
  public static Domain of(List<Object> values) {
    return new Domain(
        values,
        ImmutableSet.of(),
        true,
        n -> n < values.size() ? Optional.of(values.get(n)) : Optional.empty());
  }

  /** What is left when a table's constraints have had their say. */
  public Domain retain(Predicate<@Nullable Object> accepted) {
    List<Object> kept = values.stream().filter(accepted).toList();
    return new Domain(
        kept,
        markers.stream().filter(accepted).collect(toImmutableSet()),
        nullable && accepted.test(null),
        kept.size() == values.size() ? series : of(kept).series());
  }

  /** The same domain with other values, but the same series. */
  public Domain withValues(List<Object> others) {
    return new Domain(others, markers, nullable, series);
  }

  /** How far a cell is from the simplest. */
  int rank(@Nullable Object cell) {
    int place = cell == null ? -1 : values.indexOf(cell);
    return place < 0 ? values.size() : place;
  }

  boolean isMarker(@Nullable Object cell) {
    return cell != null && markers.contains(cell);
  }

  /** The value that reads so when it is cast to text, give or take a number's zeros. */
  Optional<Object> spelt(String text) {
    return values.stream()
        .filter(value -> CellText.text(value).equals(text))
        .findFirst()
        .or(() -> markers.stream().filter(text::equals).findFirst());
  }
}
