package dev.varve.sql.internal.file.read;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DateText;
import dev.varve.sql.internal.file.raw.Sample;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a column's dates show when they are read in each order. */
final class DateEvidence {
  private final Map<DateOrder, Sample> misfits = new EnumMap<>(DateOrder.class);

  /** For two orders, the first value that they read as different days. */
  private final Map<Set<DateOrder>, Sample> doubts = new HashMap<>();

  private final Set<ZoneOffset> offsets = new HashSet<>();
  private @Nullable Sample firstWithoutOffset;
  private boolean times;

  /** Adds a value that is a date in at least one order. */
  void add(Sample value) {
    if (DateText.startsWithYear(value.text())) {
      add(value, requireNonNull(DateText.parse(value.text(), DateOrder.YMD)));
      return;
    }
    Map<DateOrder, DateText> readings = new EnumMap<>(DateOrder.class);
    for (DateOrder order : DateOrder.values()) {
      DateText date = DateText.parse(value.text(), order);
      if (date == null) {
        misfits.merge(order, value, Sample::orEarlier);
        continue;
      }
      readings.forEach(
          (other, otherDate) -> {
            if (!otherDate.equals(date)) {
              doubts.merge(EnumSet.of(order, other), value, Sample::orEarlier);
            }
          });
      readings.put(order, date);
      add(value, date);
    }
  }

  /** Adds a value whose reading is not in doubt. */
  void add(Sample value, DateText date) {
    times |= date.time() != null;
    if (date.offset() == null) {
      firstWithoutOffset = value.orEarlier(firstWithoutOffset);
    } else {
      offsets.add(date.offset());
    }
  }

  /** The orders in which every value is a date. */
  Set<DateOrder> fittingOrders() {
    return Sets.complementOf(misfits.keySet(), DateOrder.class);
  }

  /** The order that held longest, so that a message blames the odd value and not the first. */
  DateOrder likeliestOrder() {
    return Collections.max(
        List.of(DateOrder.values()),
        Comparator.comparingLong(
            order -> misfits.containsKey(order) ? misfits.get(order).line() : Long.MAX_VALUE));
  }

  /** The first value that two of these orders read differently. */
  Optional<Sample> firstInDoubt(Set<DateOrder> orders) {
    return doubts.entrySet().stream()
        .filter(doubt -> orders.containsAll(doubt.getKey()))
        .map(Map.Entry::getValue)
        .reduce(Sample::orEarlier);
  }

  boolean hasOffsets() {
    return !offsets.isEmpty();
  }

  Set<ZoneOffset> offsets() {
    return offsets;
  }

  Optional<Sample> firstWithoutOffset() {
    return Optional.ofNullable(firstWithoutOffset);
  }

  boolean hasTimes() {
    return times;
  }
}
