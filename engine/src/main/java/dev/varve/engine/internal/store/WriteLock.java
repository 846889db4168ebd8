package dev.varve.engine.internal.store;

import dev.varve.engine.internal.store.LockException.Reason;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The right to change something, held by one transaction until it ends. A store has one for each
 * table or stream that has been locked. Waiters get it in the order in which they asked.
 */
final class WriteLock {
  private final Queue<Transaction> waiters = new ArrayDeque<>(0);
  private @Nullable Transaction holder;

  /** The locks of one store, all guarded by the store's monitor. */
  static final class Keeper {
    private static final long POLL_MILLIS = 10;

    private final Object monitor;
    private final Map<Transaction, WriteLock> awaited = new HashMap<>();

    Keeper(Object monitor) {
      this.monitor = monitor;
    }

    void acquire(WriteLock lock, Transaction taker, LockWait wait) {
      synchronized (monitor) {
        if (lock.holder != null || !lock.waiters.isEmpty()) {
          awaited.put(taker, lock);
          lock.waiters.add(taker);
          try {
            await(lock, taker, wait);
          } finally {
            awaited.remove(taker);
            lock.waiters.remove(taker);
          }
        }
        lock.holder = taker;
      }
    }

    void release(Iterable<WriteLock> locks) {
      synchronized (monitor) {
        locks.forEach(lock -> lock.holder = null);
        if (!awaited.isEmpty()) {
          monitor.notifyAll();
        }
      }
    }

    boolean isFree(WriteLock lock) {
      synchronized (monitor) {
        return lock.holder == null;
      }
    }

    private void await(WriteLock lock, Transaction taker, LockWait wait) {
      long start = System.nanoTime();
      while (lock.holder != null || lock.waiters.element() != taker) {
        if (leadsTo(lock, taker)) {
          throw new LockException(
              Reason.DEADLOCK, "The lock is held by a transaction that is waiting for this one");
        }
        if (Duration.ofNanos(System.nanoTime() - start).compareTo(wait.timeout()) >= 0) {
          throw new LockException(
              Reason.TIMEOUT, "Another transaction still holds the lock after " + wait.timeout());
        }
        wait.checkCancelled().run();
        try {
          monitor.wait(POLL_MILLIS);
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new LockException(Reason.INTERRUPTED, "Interrupted while waiting for a lock");
        }
      }
    }

    /**
     * Whether waiting would deadlock: the chain of waits leads back to this transaction. No other
     * cycle can exist.
     */
    private boolean leadsTo(WriteLock lock, Transaction taker) {
      for (WriteLock next = lock; next != null; next = awaited.get(next.holder)) {
        if (next.holder == taker) {
          return true;
        }
      }
      return false;
    }
  }
}
