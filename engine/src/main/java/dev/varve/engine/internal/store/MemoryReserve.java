package dev.varve.engine.internal.store;

import com.google.common.primitives.Ints;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * Keeps tables from taking the last of the JVM's memory, so that a full heap leaves room to report
 * the failure, to roll back and to drop a table.
 *
 * <p>It holds two blocks. The JVM takes the soft one before it would throw, so the write in
 * progress usually ends well, and the next one fails before it stores anything. The other is given
 * up at a failure, because a write that failed half way may have used up the first.
 */
public final class MemoryReserve {
  /** A few of the garbage collector's regions, less the array's header. */
  private static final int BYTES =
      Ints.constrainToRange(
              Ints.saturatedCast(Runtime.getRuntime().maxMemory() / 1024), 1 << 20, 64 << 20)
          - 64;

  private static volatile SoftReference<byte[]> soft = new SoftReference<>(null);
  private static volatile byte @Nullable [] firm;

  private MemoryReserve() {}

  public static boolean isHeld() {
    return firm != null && soft.get() != null;
  }

  /** Call it first thing after an {@link OutOfMemoryError}. */
  public static void release() {
    firm = null;
    soft.clear();
  }

  /** Throws {@link OutOfMemoryError} unless the reserve is held, or fits with room to spare. */
  static void require() {
    if (!isHeld()) {
      byte[][] blocks = new byte[3][BYTES];
      firm = blocks[0];
      soft = new SoftReference<>(blocks[1]);
    }
  }
}
