package dev.varve.engine.internal.rules;

/** Two different observations of a key at one instant, of which neither wins. */
public final class Conflict extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Where the observation comes from that the incoming one conflicts with. */
  public enum Rival {
    SAME_SNAPSHOT,
    SAME_BATCH,
    EARLIER_BATCH,
    DIRECT_WRITE
  }

  private final int key;
  private final long instant;
  private final Rival rival;
  private final int rivalMark;
  private final int incomingMark;

  Conflict(int key, long instant, Rival rival, int rivalMark, int incomingMark) {
    super(null, null, false, false);
    this.key = key;
    this.instant = instant;
    this.rival = rival;
    this.rivalMark = rivalMark;
    this.incomingMark = incomingMark;
  }

  public int key() {
    return key;
  }

  public long instant() {
    return instant;
  }

  public Rival rival() {
    return rival;
  }

  public int rivalMark() {
    return rivalMark;
  }

  public int incomingMark() {
    return incomingMark;
  }
}
