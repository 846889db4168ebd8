package dev.varve.engine.internal.rules;

import dev.varve.engine.internal.column.RowNumbers;
import java.util.function.IntUnaryOperator;

/**
 * The slots that a ledger still uses, numbered anew without holes. Values are only ever appended,
 * so their owner uses this from time to time to leave the overwritten ones behind.
 */
public final class LiveSlots {
  private final IntUnaryOperator observed;
  private final RowNumbers oldSlots = new RowNumbers();

  /** By old slot; one more than the new slot, or zero. */
  private final int[] newSlots;

  private final Ledger ledger;

  /**
   * Finds the live ones among {@code slotCount} slots.
   *
   * @param observed as {@link Values#observed}: a slot keeps alive the one it was observed as
   */
  public LiveSlots(Ledger ledger, int slotCount, IntUnaryOperator observed) {
    this.observed = observed;
    this.newSlots = new int[slotCount];
    this.ledger = ledger.mapSlots(this::newSlot);
  }

  /** The same ledger, over the new slots. */
  public Ledger ledger() {
    return ledger;
  }

  /** For each new slot, the old one. */
  public int[] oldSlots() {
    return oldSlots.toArray();
  }

  public int newSlot(int oldSlot) {
    if (newSlots[oldSlot] == 0) {
      oldSlots.add(oldSlot);
      newSlots[oldSlot] = oldSlots.size();
      newSlot(observed.applyAsInt(oldSlot));
    }
    return newSlots[oldSlot] - 1;
  }

  /**
   * Tells when at least half of the slots are dead. It counts the live ones only after the slots
   * have grown by a share, so asking after every write costs a constant, amortized.
   */
  public static final class Gauge {
    private static final int MIN_GARBAGE = 256;

    private volatile long nextCount = MIN_GARBAGE;

    public boolean isWorthCompacting(Ledger ledger, Policy policy, int slotCount) {
      if (slotCount < nextCount) {
        return false;
      }
      long live = ledger.countEntries() * (policy.inherits() ? 2 : 1);
      long limit = 2 * live + MIN_GARBAGE;
      nextCount = Math.max(limit, slotCount + slotCount / 4L);
      return slotCount >= limit;
    }
  }
}
