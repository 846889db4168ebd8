package dev.varve.engine;

import static com.google.common.base.Preconditions.checkState;
import static dev.varve.engine.internal.timeline.Mark.NO_SLOT;
import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.rules.LiveSlots;
import dev.varve.engine.internal.rules.SlotValues;
import dev.varve.engine.internal.timeline.Mark;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values of a {@link History}, appended to pages and known by slot. Timelines therefore hold no
 * references, and the garbage collector neither scans them nor tracks writes to them. Tie-breaks
 * and origins take room only in a history that has some.
 *
 * <p>Every observation is compared with its neighbours, which have long left the processor's cache.
 * One byte of each value's hash, kept densely, settles nearly all comparisons without reading them.
 */
final class ValuePool<V> implements SlotValues {
  private static final int PAGE_BITS = 12;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;
  private static final int PAGE_MASK = PAGE_SIZE - 1;
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  private final @Nullable Function<? super V, ?> tracked;
  private final @Nullable BinaryOperator<V> fill;
  private @Nullable Object[][] pages = {new Object[8]};
  private byte[] fingerprints = {};
  private int size;

  private final BitSet hasTieBreak = new BitSet(0);
  private long[] tieBreaks = {};

  /** For a value that inherited something, how many slots back it lies as it was observed. */
  private int[] originDistances = {};

  ValuePool(@Nullable Function<? super V, ?> tracked, @Nullable BinaryOperator<V> fill) {
    this.tracked = tracked;
    this.fill = fill;
  }

  int size() {
    return size;
  }

  V get(int slot) {
    return requireNonNull(find(slot));
  }

  /** Null is for a deletion that needs a slot for its tie-break. */
  int add(@Nullable V value) {
    int hash = value == null ? 0 : Objects.hashCode(trackedPart(value));
    return add(value, (byte) ((hash * GOLDEN_RATIO) >>> (Integer.SIZE - Byte.SIZE)));
  }

  private int add(@Nullable V value, byte fingerprint) {
    if (size == fingerprints.length) {
      fingerprints = Arrays.copyOf(fingerprints, size + size / 2 + 8);
    }
    fingerprints[size] = fingerprint;
    int page = size >>> PAGE_BITS;
    int offset = size & PAGE_MASK;
    if (page == 0 ? offset == pages[0].length : offset == 0) {
      grow(page);
    }
    pages[page][offset] = value;
    return size++;
  }

  /** Stores an observation's value and tie-break, and gives its {@link Mark}. */
  int markOf(Observation<?, V> observation) {
    V value = observation.value().orElse(null);
    if (observation.tieBreak().isEmpty()) {
      return value == null ? Mark.ABSENCE : Mark.of(add(value), 0);
    }
    int slot = add(value);
    setTieBreak(slot, observation.tieBreak().getAsLong());
    return Mark.of(slot, value == null ? Mark.DELETION : 0);
  }

  /** Stores what the value in a slot has become by inheriting. */
  int addFilled(V filled, int origin) {
    int heir = add(filled);
    setOrigin(heir, origin);
    return heir;
  }

  OptionalLong tieBreak(int slot) {
    return hasTieBreak.get(slot) ? OptionalLong.of(tieBreaks[slot]) : OptionalLong.empty();
  }

  private void setTieBreak(int slot, long tieBreak) {
    if (slot >= tieBreaks.length) {
      tieBreaks = Arrays.copyOf(tieBreaks, slot + slot / 2 + 8);
    }
    tieBreaks[slot] = tieBreak;
    hasTieBreak.set(slot);
  }

  /** A pool of only the live slots, under their new numbers. */
  ValuePool<V> compact(LiveSlots live) {
    ValuePool<V> fresh = new ValuePool<>(tracked, fill);
    for (int old : live.oldSlots()) {
      int slot = fresh.add(find(old), fingerprints[old]);
      if (hasTieBreak.get(old)) {
        fresh.setTieBreak(slot, tieBreaks[old]);
      }
      if (observed(old) != old) {
        fresh.setOrigin(slot, live.newSlot(observed(old)));
      }
    }
    return fresh;
  }

  @Override
  public boolean same(int slot, int other) {
    return fingerprints[slot] == fingerprints[other] && get(slot).equals(get(other));
  }

  @Override
  public boolean sameTracked(int slot, int other) {
    return fingerprints[slot] == fingerprints[other]
        && Objects.equals(trackedPart(get(slot)), trackedPart(get(other)));
  }

  @Override
  public int compareTieBreaks(int slot, int other) {
    boolean ranked = slot != NO_SLOT && hasTieBreak.get(slot);
    boolean otherRanked = other != NO_SLOT && hasTieBreak.get(other);
    return ranked && otherRanked
        ? Long.compare(tieBreaks[slot], tieBreaks[other])
        : Boolean.compare(ranked, otherRanked);
  }

  @Override
  public int keep(int incoming) {
    return incoming;
  }

  @Override
  public int observed(int slot) {
    return slot < originDistances.length ? slot - originDistances[slot] : slot;
  }

  @Override
  public int inherit(int slot, int previous) {
    int origin = observed(slot);
    V filled = requireNonNull(fill).apply(get(previous), get(origin));
    requireNonNull(filled, "The function that fills in partial updates returned null");
    return filled.equals(get(slot)) ? slot : addFilled(filled, origin);
  }

  private @Nullable Object trackedPart(V value) {
    return tracked == null ? value : tracked.apply(value);
  }

  private void setOrigin(int slot, int origin) {
    if (slot >= originDistances.length) {
      originDistances = Arrays.copyOf(originDistances, slot + slot / 2 + 8);
    }
    originDistances[slot] = slot - origin;
  }

  @SuppressWarnings("unchecked") // Only add stores into the pages, and it takes a V.
  private @Nullable V find(int slot) {
    return (V) pages[slot >>> PAGE_BITS][slot & PAGE_MASK];
  }

  /** Only the first page starts small, so that a tiny history stays tiny. */
  private void grow(int page) {
    checkState(size < Mark.SLOT_LIMIT, "A history holds at most %s values", Mark.SLOT_LIMIT);
    if (page == 0) {
      pages[0] = Arrays.copyOf(pages[0], 2 * size);
      return;
    }
    if (page == pages.length) {
      pages = Arrays.copyOf(pages, 2 * page);
    }
    pages[page] = new Object[PAGE_SIZE];
  }
}
