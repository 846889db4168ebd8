package dev.varve.engine.internal.timeline;

/**
 * What a timeline holds at an instant, packed into an {@code int}: the <i>slot</i> of a value that
 * is stored elsewhere, and four flags.
 */
public final class Mark {
  /** The key does not exist from here on. A slot, if there is one, only holds a tie-break. */
  public static final int DELETION = 1;

  /** The entry carries on the version before it, so no row starts here. */
  public static final int REPEAT = 2;

  /** An end of a direct write: a version starts here even if its value is the same as before. */
  public static final int PINNED = 4;

  /** The entry comes from a direct write, not from a feed that could replay it. */
  public static final int WRITTEN = 8;

  public static final int NO_SLOT = -1;

  /** One more than the greatest slot. Slots down to its negative fit as well. */
  public static final int SLOT_LIMIT = 1 << 27;

  private static final int FLAG_BITS = 4;
  private static final int FLAGS = (1 << FLAG_BITS) - 1;

  /** A deletion without a tie-break, such as a key's absence from a snapshot. */
  public static final int ABSENCE = of(NO_SLOT, DELETION);

  private Mark() {}

  public static int of(int slot, int flags) {
    return slot << FLAG_BITS | flags;
  }

  public static int slot(int mark) {
    return mark >> FLAG_BITS;
  }

  public static int withSlot(int mark, int slot) {
    return of(slot, mark & FLAGS);
  }

  /** Whether any of the flags is set. */
  public static boolean is(int mark, int flags) {
    return (mark & flags) != 0;
  }
}
