package dev.varve.engine.internal.rules;

import dev.varve.engine.internal.column.RowNumbers;
import java.util.function.IntUnaryOperator;

/**
 * The slots that an index still uses, numbered anew without holes. Values are only ever appended,
 * so their owner uses this from time to time to leave the overwritten ones behind.
 */
public final class LiveSlots {
  /** Fewer dead slots than this are not worth a copy of the live ones. */
  private static final int MIN_GARBAGE = 256;

  private final IntUnaryOperator observed;
  private final RowNumbers oldSlots = new RowNumbers();

  /** By old slot; one more than the new slot, or zero. */
  private final int[] newSlots;

  private final ObservationIndex observations;

  /**
   * Finds the live ones among {@code slotCount} slots.
   *
   * @param observed as {@link SlotValues#observed}: a slot keeps alive the one it was observed as
   */
  public LiveSlots(ObservationIndex observations, int slotCount, IntUnaryOperator observed) {
    this.observed = observed;
    this.newSlots = new int[slotCount];
    this.observations = observations.mapSlots(this::newSlot);
  }

  /** Whether most of the slots are surely dead, so that past writes have paid for a copy. */
  public static boolean areFew(ObservationIndex observations, Policy policy, int slotCount) {
    long mostLive = observations.entryCount() * (policy.inherits() ? 2 : 1);
    return slotCount >= 2 * mostLive + MIN_GARBAGE;
  }

  /** The same index, over the new slots. */
  public ObservationIndex observations() {
    return observations;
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
}
