package dev.varve.sql.internal.javascript;

import static dev.varve.sql.internal.error.ErrorCode.CANCELLED;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A thread that stops a script when its statement is cancelled or it takes too much memory.
 *
 * <p>The engine does not count a script's memory, so the heap's growth since the script's last
 * statement stands in for it. That includes garbage, which is collected before judging.
 */
final class Watchdog {
  private static final long MAX_BYTES = 512L << 20;
  private static final long PERIOD_MILLIS = 20;

  /** In place of a heap size while a statement runs. */
  private static final long EXCUSED = Long.MAX_VALUE;

  private final Runnable checkCancelled;
  private final Consumer<RuntimeException> stop;
  private final Thread watched = Thread.currentThread();
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile long heapAtStart = heapInUse();

  /** The growth at which to collect garbage next. It doubles, so that there are few collections. */
  private long suspicious = MAX_BYTES;

  Watchdog(Runnable checkCancelled, Consumer<RuntimeException> stop) {
    this.checkCancelled = checkCancelled;
    this.stop = stop;
  }

  void start() {
    Thread thread = new Thread(this::watch, "varve-javascript-watchdog");
    thread.setDaemon(true);
    thread.start();
  }

  void finish() {
    finished.countDown();
  }

  <T> T excusing(Supplier<T> statement) {
    heapAtStart = EXCUSED;
    try {
      return statement.get();
    } finally {
      heapAtStart = heapInUse();
    }
  }

  private void watch() {
    while (!Uninterruptibles.awaitUninterruptibly(finished, PERIOD_MILLIS, TimeUnit.MILLISECONDS)) {
      try {
        check();
      } catch (RuntimeException reason) {
        stop.accept(reason);
        return;
      }
    }
  }

  private void check() {
    checkCancelled.run();
    if (watched.isInterrupted()) {
      throw CANCELLED.error("The statement was cancelled.");
    }
    if (growth() > suspicious) {
      suspicious *= 2;
      System.gc();
      if (growth() > MAX_BYTES) {
        throw LIMIT_EXCEEDED.error("The script holds more than %d MB of memory.", MAX_BYTES >> 20);
      }
    }
  }

  private long growth() {
    return heapInUse() - heapAtStart;
  }

  private static long heapInUse() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
