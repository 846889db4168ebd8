package dev.varve.engine.internal.rules;

import static dev.varve.engine.internal.timeline.Mark.DELETION;
import static dev.varve.engine.internal.timeline.Mark.NO_SLOT;
import static dev.varve.engine.internal.timeline.Mark.WRITTEN;

import dev.varve.engine.internal.rules.Conflict.Rival;
import dev.varve.engine.internal.timeline.Mark;
import dev.varve.engine.internal.timeline.Timeline;
import java.util.Arrays;
import java.util.Map;

/**
 * Decides between observations of one key at one instant. Equal ones collapse, and otherwise the
 * highest tie-break wins. Only the winner need be stored, since whatever it beat loses again when
 * replayed.
 */
final class Ties {
  /** What {@link #winner} gives when no observation has anything new to say. */
  static final int NO_WINNER = -1;

  private final ObservationIndex observations;
  private final SlotValues values;
  private final Policy policy;

  Ties(ObservationIndex observations, SlotValues values, Policy policy) {
    this.observations = observations;
    this.values = values;
    this.policy = policy;
  }

  /** Which of a batch's observations for one key and instant goes on to meet the stored one. */
  int winner(Batch batch, int from, int to) {
    if (to - from == 1) {
      return from;
    }
    int key = batch.keys[from];
    long instant = batch.instants[from];
    int best = NO_WINNER;
    int challenger = NO_WINNER;
    for (int i = from; i < to; i++) {
      int mark = batch.marks[i];
      if (isOverruled(key, instant, mark)) {
        continue;
      }
      int rank = best == NO_WINNER ? 1 : rank(mark, batch.marks[best]);
      if (rank > 0) {
        best = i;
        challenger = NO_WINNER;
      } else if (rank == 0 && !same(mark, batch.marks[best])) {
        challenger = i;
      }
    }
    if (challenger != NO_WINNER && !isOutranked(key, instant, batch.marks[best])) {
      throw new Conflict(
          key, instant, Rival.SAME_BATCH, batch.marks[best], batch.marks[challenger]);
    }
    return best;
  }

  /** Fails if a snapshot has two different values for a key. */
  void requireOneValuePerKey(Batch snapshot) {
    for (int i = 1; i < snapshot.size; i++) {
      if (snapshot.keys[i] == snapshot.keys[i - 1]
          && !same(snapshot.marks[i], snapshot.marks[i - 1])) {
        throw new Conflict(
            snapshot.keys[i],
            snapshot.instants[i],
            Rival.SAME_SNAPSHOT,
            snapshot.marks[i - 1],
            snapshot.marks[i]);
      }
    }
  }

  /** Fails if a value in a batch ties with one of its truncations, which are given by instant. */
  void requireOrderedAgainst(Batch batch, Map<Long, Integer> truncations) {
    for (int from = 0, to; from < batch.size; from = to) {
      to = batch.endOfTie(from);
      int key = batch.keys[from];
      long instant = batch.instants[from];
      Integer deletion = truncations.get(instant);
      if (deletion == null
          || Arrays.stream(batch.marks, from, to).anyMatch(mark -> outranks(mark, deletion))) {
        continue;
      }
      for (int i = from; i < to; i++) {
        int mark = batch.marks[i];
        if (rank(mark, deletion) == 0
            && !same(mark, deletion)
            && !isOverruled(key, instant, mark)
            && !isOutranked(key, instant, mark)) {
          throw new Conflict(key, instant, Rival.SAME_BATCH, deletion, mark);
        }
      }
    }
  }

  boolean outranks(int mark, int other) {
    return rank(mark, other) > 0;
  }

  /** Whether a direct write has overruled this observation, or one that beats it. */
  boolean isOverruled(int key, long instant, int mark) {
    Timeline overruled = observations.overruled.get(key);
    for (int i = overruled.floor(instant); overruled.isAt(i, instant); i--) {
      int rank = rank(mark, overruled.mark(i));
      if (rank < 0 || (rank == 0 && same(mark, overruled.mark(i)))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether an observation that is not overruled takes the place of the entry {@code held}. What
   * must be remembered of the loser is remembered.
   */
  boolean prevails(int key, long instant, int mark, int held) {
    boolean written = Mark.is(held, WRITTEN);
    int rival = written ? held : asObserved(held, values);
    boolean same = same(mark, rival);
    if (written && same) {
      observations.overruled.add(key, instant, Mark.withSlot(mark, values.keep(Mark.slot(mark))));
      return false;
    }
    int rank = written ? rankAgainstWrite(key, instant, mark) : rank(mark, rival);
    if (rank != 0 || same) {
      return rank > 0;
    }
    if (!policy.lastTieWins()) {
      throw new Conflict(
          key, instant, written ? Rival.DIRECT_WRITE : Rival.EARLIER_BATCH, rival, mark);
    }
    if (!written) {
      observations.displaced.add(key, instant, rival);
    }
    return true;
  }

  /** An entry as its feed delivered it. */
  static int asObserved(int mark, SlotValues values) {
    return Mark.is(mark, DELETION)
        ? Mark.of(Mark.slot(mark), DELETION)
        : Mark.of(values.observed(Mark.slot(mark)), 0);
  }

  /** A direct write has no tie-break of its own. It ranks with what it overruled at the instant. */
  private int rankAgainstWrite(int key, long instant, int mark) {
    int rank = values.compareTieBreaks(Mark.slot(mark), NO_SLOT);
    Timeline overruled = observations.overruled.get(key);
    for (int i = overruled.floor(instant); overruled.isAt(i, instant); i--) {
      rank = Math.min(rank, rank(mark, overruled.mark(i)));
    }
    return rank;
  }

  private boolean isOutranked(int key, long instant, int mark) {
    Timeline line = observations.inForce.get(key);
    int index = line.floor(instant);
    if (!line.isAt(index, instant)) {
      return observations.impliesAbsence(key, instant)
          && outranks(observations.absenceAt(instant), mark);
    }
    return !Mark.is(line.mark(index), WRITTEN)
        && rank(mark, asObserved(line.mark(index), values)) < 0;
  }

  private int rank(int mark, int other) {
    return values.compareTieBreaks(Mark.slot(mark), Mark.slot(other));
  }

  private boolean same(int mark, int other) {
    return Mark.is(mark | other, DELETION)
        ? Mark.is(mark & other, DELETION)
        : values.same(Mark.slot(mark), Mark.slot(other));
  }
}
