package dev.varve.engine.internal.store;

/** A read asked for a table as it was before its creation, or before the oldest state it keeps. */
public final class NotRetainedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotRetainedException(long commit, long oldest) {
    super("The table has no state as of commit " + commit + "; its oldest is as of " + oldest);
  }
}
