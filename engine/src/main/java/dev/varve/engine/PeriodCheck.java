package dev.varve.engine;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the faults among the periods of a type 2 dimension that is stored elsewhere. A period
 * includes its start and excludes its end, and a null end is open.
 *
 * <p>Give each row to {@link #alone}. Then give the rows that pass to a {@link Sweep}, one for each
 * key, in order of start.
 *
 * @param <T> the type of a start or end
 */
public final class PeriodCheck<T> {
  /** The kinds of fault. */
  public enum Problem {
    NULL_KEY,
    NULL_START,
    EMPTY_PERIOD,
    DUPLICATE,
    OVERLAP,
    GAP
  }

  /** A fault, with the period of its row or gap, and a sentence that explains it. */
  public record Finding<T>(Problem problem, @Nullable T from, @Nullable T to, String detail) {}

  private final Comparator<? super T> order;
  private final Function<? super T, String> print;
  private final UnaryOperator<T> shownEnd;

  /**
   * A check for one type of time.
   *
   * @param print spells a time in a finding's detail
   * @param shownEnd turns an exclusive end into the one that findings show
   */
  public PeriodCheck(
      Comparator<? super T> order, Function<? super T, String> print, UnaryOperator<T> shownEnd) {
    this.order = order;
    this.print = print;
    this.shownEnd = shownEnd;
  }

  /** The fault that a row has whatever the other rows are. */
  public Optional<Finding<T>> alone(boolean keyHasNull, @Nullable T from, @Nullable T to) {
    if (keyHasNull) {
      return found(Problem.NULL_KEY, from, to, "The key is NULL, in whole or in part.");
    }
    if (from == null) {
      return found(Problem.NULL_START, null, to, "The row has no start.");
    }
    if (to == null || order.compare(from, to) < 0) {
      return Optional.empty();
    }
    String detail =
        order.compare(from, shownEnd.apply(to)) == 0
            ? "The row ends as it starts."
            : "The row ends before it starts.";
    return found(Problem.EMPTY_PERIOD, from, to, detail);
  }

  /** Starts on the rows of a key. */
  public Sweep sweep() {
    return new Sweep();
  }

  private Optional<Finding<T>> found(
      Problem problem, @Nullable T from, @Nullable T to, String detail) {
    return Optional.of(
        new Finding<>(problem, from, to == null ? null : shownEnd.apply(to), detail));
  }

  /** One pass over a key's rows. It keeps only the row that has reached furthest so far. */
  public final class Sweep {
    private @Nullable T lastStart;
    private @Nullable T furthestStart;
    private @Nullable T furthestEnd;

    private Sweep() {}

    /** The duplicate or overlap that the next row is, or the gap before it. */
    public Optional<Finding<T>> next(T from, @Nullable T to) {
      Optional<Finding<T>> finding = compare(from, to);
      if (lastStart == null
          || to == null
          || (furthestEnd != null && order.compare(furthestEnd, to) < 0)) {
        furthestStart = from;
        furthestEnd = to;
      }
      lastStart = from;
      return finding;
    }

    private Optional<Finding<T>> compare(T from, @Nullable T to) {
      if (lastStart == null) {
        return Optional.empty();
      }
      if (order.compare(lastStart, from) == 0) {
        return found(Problem.DUPLICATE, from, to, "Another row has the same key and start.");
      }
      if (furthestEnd == null || order.compare(furthestEnd, from) > 0) {
        String start = print.apply(requireNonNull(furthestStart));
        String end =
            furthestEnd == null
                ? "which is still open"
                : "to " + print.apply(shownEnd.apply(furthestEnd));
        return found(
            Problem.OVERLAP, from, to, "It starts inside the row from " + start + " " + end + ".");
      }
      return order.compare(furthestEnd, from) < 0
          ? found(Problem.GAP, furthestEnd, from, "No row holds in this period.")
          : Optional.empty();
    }
  }
}
