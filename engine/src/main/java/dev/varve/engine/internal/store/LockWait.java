package dev.varve.engine.internal.store;

import java.time.Duration;

/**
 * How long a statement waits for a lock.
 *
 * @param timeout in real time, whatever the store's clock says
 * @param checkCancelled run now and then during the wait, which it ends by throwing
 */
public record LockWait(Duration timeout, Runnable checkCancelled) {
  public static final LockWait NONE = upTo(Duration.ZERO);

  static LockWait upTo(Duration timeout) {
    return new LockWait(timeout, () -> {});
  }
}
