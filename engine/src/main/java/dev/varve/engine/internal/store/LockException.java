package dev.varve.engine.internal.store;

/** A transaction gave up waiting for a {@link WriteLock}. It stays open, and unchanged. */
public final class LockException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why the wait ended. */
  public enum Reason {
    TIMEOUT,
    DEADLOCK,
    INTERRUPTED
  }

  private final Reason reason;

  LockException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
