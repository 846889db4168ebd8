package dev.varve.engine.internal.store;

import com.google.common.primitives.Ints;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Keeps tables from taking the last of the JVM's heap, so that there is room to report the failure,
 * to roll back and to drop a table.
 *
 * <p>Small writes are refused once nine tenths of the heap stay in use. Beyond that the JVM would
 * collect garbage for minutes before it failed. A large write can run out half way and leave dead
 * rows behind; for that case a block of memory is held, and given up at the failure.
 */
public final class MemoryReserve {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** Two or more of the garbage collector's regions, less the array's header. */
  private static final int BLOCK_BYTES =
      Ints.constrainToRange(Ints.saturatedCast(HEAP / 1024), 2 << 20, 64 << 20) - 64;

  private static volatile byte @Nullable [] block;

  /** Cleared by any garbage collection, which is when the heap's use is worth reading. */
  private static volatile WeakReference<Object> sinceLastCheck = new WeakReference<>(null);

  private MemoryReserve() {}

  /** Call it first thing after an {@link OutOfMemoryError}. */
  public static void release() {
    block = null;
  }

  /** How many bytes of the heap are in use. It takes a full garbage collection. */
  public static long usedAfterCollection() {
    System.gc();
    return used();
  }

  /** Throws {@link OutOfMemoryError} unless there is room to store more. */
  static void require() {
    if (block != null && !sinceLastCheck.refersTo(null)) {
      return;
    }
    // The gap between the two bounds keeps full collections rare.
    if (used() > HEAP * 0.93 && usedAfterCollection() > HEAP * 0.9) {
      throw new OutOfMemoryError("Nine tenths of the heap are in use");
    }
    if (block == null) {
      block = new byte[BLOCK_BYTES];
    }
    sinceLastCheck = new WeakReference<>(new Object());
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
