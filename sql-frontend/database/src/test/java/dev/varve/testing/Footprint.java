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
}
