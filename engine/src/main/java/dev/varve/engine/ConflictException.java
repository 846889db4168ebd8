package dev.varve.engine;

import java.time.Instant;

/**
 * Two different observations of one key at one instant, of which neither has the higher tie-break.
 * The history is as it was before the call that threw this.
 */
public final class ConflictException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Object key;
  private final Instant instant;

  ConflictException(String message, Object key, Instant instant) {
    super(message);
    this.key = key;
    this.instant = instant;
  }

  /** The key that the observations disagree about. */
  public Object key() {
    return key;
  }

  /** The instant at which they disagree. */
  public Instant instant() {
    return instant;
  }
}
