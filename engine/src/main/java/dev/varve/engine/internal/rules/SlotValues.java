package dev.varve.engine.internal.rules;

import dev.varve.engine.internal.timeline.Mark;
import java.util.stream.IntStream;

/**
 * All that the rules need to know about the values behind slots. A slot also holds its
 * observation's tie-break, if any, and never changes.
 */
public interface SlotValues {
  /** Whether the values are equal in every field. */
  boolean same(int slot, int other);

  /** Whether the values are equal in every field that starts a new version when it changes. */
  boolean sameTracked(int slot, int other);

  /**
   * At least the places at which an incoming value and a stored one are {@linkplain #sameTracked
   * the same}, whichever comes first. Comparing many at once lets their cache misses overlap.
   *
   * @param stored slots from before this write; the array may be longer than the other
   */
  default int[] alike(int[] incoming, int[] stored) {
    return IntStream.range(0, incoming.length)
        .filter(place -> sameTracked(incoming[place], stored[place]))
        .toArray();
  }

  /** Orders tie-breaks. Having none, as {@link Mark#NO_SLOT} does, ranks lowest. */
  int compareTieBreaks(int slot, int other);

  /** The slot under which an incoming observation is stored, now that it has been accepted. */
  int keep(int incoming);

  /** The slot as it was observed, before it inherited anything. */
  int observed(int slot);

  /**
   * What was {@linkplain #observed observed} for {@code slot}, with its blanks filled from {@code
   * previous}. That is {@code slot} itself if it already holds this value.
   */
  int inherit(int slot, int previous);
}
