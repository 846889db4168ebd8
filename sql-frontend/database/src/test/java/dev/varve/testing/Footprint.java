package dev.varve.testing;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Measures work and memory in bytes, which unlike time do not depend on the machine's load. */
public final class Footprint {
  private Footprint() {}

  /** How much an action allocates on this thread. */
  public static long allocatedBy(Runnable action) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    action.run();
    return threads.getCurrentThreadAllocatedBytes() - before;
  }

  /** How much more memory is reachable after an action than before it. */
  public static long retainedBy(Runnable action) {
    long before = reachable();
    action.run();
    return reachable() - before;
  }

  /**
   * The least of four readings, as the serial collector leaves some garbage three times in four.
   */
  private static long reachable() {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 4; i++) {
      System.gc();
      least = Math.min(least, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
    return least;
  }
}
