package dev.varve.sql.internal.file.read;

import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DateText;
import dev.varve.sql.internal.file.scan.Sample;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a column's values show when they are read as dates, in each order that may hold. */
final class DateEvidence {
  private final List<DateOrder> orders;
  private final boolean shortYears;
  private final Map<DateOrder, Sample> misfits = new EnumMap<>(DateOrder.class);
  private @Nullable Sample firstInDoubt;
  private @Nullable Sample firstWithOffset;
  private @Nullable Sample firstWithoutOffset;
  private boolean times;

  DateEvidence(Optional<DateOrder> stated) {
    this.orders = stated.map(List::of).orElse(List.of(DateOrder.DMY, DateOrder.MDY));
    this.shortYears = stated.isPresent();
  }

  void add(String text, long line) {
    DateText found = null;
    for (DateOrder order : orders) {
      if (misfits.containsKey(order) || (found != null && DateText.startsWithYear(text))) {
        continue;
      }
      DateText date = parse(text, order);
      if (date == null) {
        misfits.put(order, new Sample(text, line));
        continue;
      }
      if (firstInDoubt == null && found != null && !found.equals(date)) {
        firstInDoubt = new Sample(text, line);
      }
      found = date;
    }
    if (found != null) {
      times |= found.time() != null;
      if (firstWithOffset == null && found.offset() != null) {
        firstWithOffset = new Sample(text, line);
      }
      if (firstWithoutOffset == null && found.offset() == null) {
        firstWithoutOffset = new Sample(text, line);
      }
    }
  }

  @Nullable DateText parse(String text, DateOrder order) {
    return DateText.parse(text, order, shortYears);
  }

  /** The orders in which every value is a date. */
  List<DateOrder> fittingOrders() {
    return orders.stream().filter(order -> !misfits.containsKey(order)).toList();
  }

  /** The order that held longest, so that a message blames the odd value and not the first. */
  DateOrder likeliestOrder() {
    DateOrder likeliest = orders.get(0);
    for (DateOrder order : orders) {
      likeliest = fitsUntil(order) > fitsUntil(likeliest) ? order : likeliest;
    }
    return likeliest;
  }

  private long fitsUntil(DateOrder order) {
    Sample misfit = misfits.get(order);
    return misfit == null ? Long.MAX_VALUE : misfit.line();
  }

  /** Whether this order fits the column, and the other does not. */
  boolean proves(DateOrder order) {
    return fittingOrders().equals(List.of(order));
  }

  /** The first value that is another day in the other order. */
  @Nullable Sample firstInDoubt() {
    return firstInDoubt;
  }

  @Nullable Sample firstWithOffset() {
    return firstWithOffset;
  }

  @Nullable Sample firstWithoutOffset() {
    return firstWithoutOffset;
  }

  boolean hasTimes() {
    return times;
  }
}
