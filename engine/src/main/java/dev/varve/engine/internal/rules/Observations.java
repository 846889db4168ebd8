package dev.varve.engine.internal.rules;

import static dev.varve.engine.internal.timeline.Mark.ABSENCE;
import static dev.varve.engine.internal.timeline.Mark.DELETION;
import static dev.varve.engine.internal.timeline.Mark.PINNED;
import static dev.varve.engine.internal.timeline.Mark.REPEAT;
import static dev.varve.engine.internal.timeline.Mark.WRITTEN;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.timeline.Mark;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.VersionCursor;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Records observations in an index: a value, or a deletion, for a key at an instant.
 *
 * <p>Each one is stored, even if it changes no version, and holds until the key's next. Whether an
 * entry is a repeat depends only on the entry before it, so placing one revisits one neighbour, and
 * the versions do not depend on the order of arrival.
 *
 * <p>A {@link Conflict} may leave a batch half recorded, so batches go into a fork.
 */
public final class Observations {
  /** Is told of each key that a batch has changed, as soon as the batch is done with it. */
  public interface Listener {
    /** The key has more versions, and so many old ones end earlier. Nothing else has changed. */
    default void versionsAdded(int key, int added, int shortened) {}

    /** The key may have changed in any way. */
    default void edited(int key) {}
  }

  private static final Listener NO_LISTENER = new Listener() {};

  private final ObservationIndex observations;
  private final SlotValues values;
  private final Policy policy;
  private final Ties ties;

  public Observations(ObservationIndex observations, SlotValues values, Policy policy) {
    this.observations = observations;
    this.values = values;
    this.policy = policy;
    this.ties = new Ties(observations, values, policy);
  }

  /** Records one observation, and tells whether it was news. A conflict changes nothing. */
  public boolean observe(int key, long instant, int mark) {
    Timeline line = observations.inForce.get(key);
    boolean news = admit(key, line, line.floor(instant), instant, mark) != null;
    if (news && policy.inherits()) {
      inheritFrom(key, instant);
    }
    return news;
  }

  /** Records a batch, and returns how many of its observations were news. */
  public int apply(Batch batch) {
    return apply(batch, NO_LISTENER);
  }

  /** The same, with a listener. */
  public int apply(Batch batch, Listener listener) {
    int news = 0;
    Survey block = new Survey(observations.inForce, values, policy, batch);
    while (block.next()) {
      news += applyBlock(batch, block, listener);
    }
    for (int from = block.from, to; from < batch.size; from = to) {
      to = batch.endOfKey(from);
      news += applyToKey(batch, from, to, listener);
    }
    return news;
  }

  /** Records all that a batch has for the keys of a block. */
  private int applyBlock(Batch batch, Survey block, Listener listener) {
    boolean onlyNeighboursMatter =
        !policy.inherits()
            && observations.snapshots.isEmpty()
            && observations.overruled.entryCount() == 0;
    int news = 0;
    for (int from = block.from, to; from < block.to; from = to) {
      int i = from - block.from;
      if (onlyNeighboursMatter && block.apart[i]) {
        insert(batch, from, block.lines[i], block.floors[i], listener);
        to = from + 1;
        news++;
      } else {
        to = batch.endOfKey(from);
        news += applyToKey(batch, from, to, listener);
      }
    }
    return news;
  }

  /** Records an observation that stands {@linkplain Survey apart}. */
  private void insert(Batch batch, int place, Timeline line, int floor, Listener listener) {
    int key = batch.keys[place];
    int shortened = floor < 0 || Mark.is(line.mark(floor), DELETION) ? 0 : 1;
    int entry = Mark.withSlot(batch.marks[place], values.keep(Mark.slot(batch.marks[place])));
    observations.inForce.insert(key, line, floor + 1, batch.instants[place], entry);
    listener.versionsAdded(key, 1, shortened);
  }

  /** Records all that a batch has for one key. */
  private int applyToKey(Batch batch, int start, int end, Listener listener) {
    int key = batch.keys[start];
    Timeline line = observations.inForce.get(key);
    int oldSize = line.size();
    boolean onlyAdds = !line.hasRepeats() && observations.snapshots.isEmpty();
    RowNumbers heirs = policy.inherits() ? new RowNumbers() : null;
    int news = 0;
    int shortened = 0;
    int lastPlaced = -1;
    for (int from = start, to; from < end; from = to) {
      to = batch.endOfTie(from);
      int winner = ties.winner(batch, from, to);
      if (winner == Ties.NO_WINNER) {
        continue;
      }
      int floor = line.floor(batch.instants[from]);
      Timeline edited = admit(key, line, floor, batch.instants[from], batch.marks[winner]);
      if (edited == null) {
        continue;
      }
      line = edited;
      if (line.size() == 1) {
        observations.inForce.reserve(line, batch.instantCount(to, end));
      }
      news++;
      onlyAdds &= !Mark.is(batch.marks[winner], DELETION);
      shortened += floor == lastPlaced || Mark.is(line.mark(floor), DELETION) ? 0 : 1;
      lastPlaced = floor + 1;
      if (heirs != null) {
        heirs.add(winner);
      }
    }
    // With every entry in place, and going forward in time, no entry inherits twice.
    for (int i = 0; heirs != null && i < heirs.size(); i++) {
      inheritFrom(key, batch.instants[heirs.get(i)]);
    }
    if (onlyAdds && heirs == null && !line.hasRepeats() && line.size() == oldSize + news) {
      listener.versionsAdded(key, news, shortened);
    } else if (news > 0) {
      listener.edited(key);
    }
    return news;
  }

  /**
   * Records a batch together with truncations, each of which deletes every key, numbered below
   * {@code keyCount} or not yet seen. Returns how many of both were news.
   *
   * @param truncations deletions, all under one key number that means nothing
   */
  public int apply(Batch batch, Batch truncations, int keyCount) {
    Map<Long, Integer> deletions = new TreeMap<>();
    for (int i = 0; i < truncations.size; i++) {
      deletions.merge(
          truncations.instants[i], truncations.marks[i], (a, b) -> ties.outranks(b, a) ? b : a);
    }
    if (!deletions.isEmpty()) {
      ties.requireOrderedAgainst(batch, deletions);
    }
    int news = 0;
    for (Map.Entry<Long, Integer> deletion : deletions.entrySet()) {
      news +=
          deleteAllExcept(new BitSet(), keyCount, deletion.getKey(), deletion.getValue()) ? 1 : 0;
    }
    return news + apply(batch);
  }

  /**
   * Records a full snapshot: the values of some keys at one instant, and the absence of every other
   * key, numbered below {@code keyCount} or not yet seen. Returns how many values were news.
   */
  public int applySnapshot(long instant, Batch present, int keyCount) {
    ties.requireOneValuePerKey(present);
    int news = apply(present);
    BitSet keys = new BitSet();
    Arrays.stream(present.keys).forEach(keys::set);
    deleteAllExcept(keys, keyCount, instant, ABSENCE);
    return news;
  }

  /**
   * Completes an index whose entries were put in directly: it records the snapshots, finds the
   * repeats, and ends each value at the first snapshot that lacks its key.
   */
  public void completeRestore(long[] snapshots, int keyCount) {
    for (long instant : snapshots) {
      observations.putSnapshot(instant, ABSENCE);
    }
    for (int key = 0; key < keyCount; key++) {
      for (int index = 0; index < observations.timeline(key).size(); index++) {
        Timeline line = observations.timeline(key);
        int mark = line.mark(index);
        line = place(key, line, index, index + 1, line.instant(index), mark);
        if (!Mark.is(mark, DELETION)) {
          endAtNextAbsence(key, line, index);
        }
      }
    }
  }

  /** Tells whether the deletion was news, for some key or for those not yet seen. */
  @CanIgnoreReturnValue
  private boolean deleteAllExcept(BitSet spared, int keyCount, long instant, int deletion) {
    boolean news = false;
    for (int key = spared.nextClearBit(0); key < keyCount; key = spared.nextClearBit(key + 1)) {
      if (!canImplyAbsence(key, instant)) {
        news |= observe(key, instant, deletion);
      }
    }
    if (observations.snapshots.contains(instant)
        && !ties.outranks(deletion, observations.absenceAt(instant))) {
      return news;
    }
    observations.putSnapshot(instant, Mark.withSlot(deletion, values.keep(Mark.slot(deletion))));
    return true;
  }

  private boolean canImplyAbsence(int key, long instant) {
    Timeline line = observations.inForce.get(key);
    return !line.contains(instant)
        && VersionCursor.slotAt(line, instant) == Mark.NO_SLOT
        && !observations.overruled.get(key).contains(instant);
  }

  /**
   * Stores an observation if it is news, and then gives the key's new timeline.
   *
   * @param floor the {@linkplain Timeline#floor floor} of the instant in the key's timeline
   */
  private @Nullable Timeline admit(int key, Timeline line, int floor, long instant, int mark) {
    if (ties.isOverruled(key, instant, mark)) {
      return null;
    }
    boolean taken = line.isAt(floor, instant);
    boolean absent = !taken && observations.impliesAbsence(key, instant);
    int held = taken ? line.mark(floor) : absent ? observations.absenceAt(instant) : ABSENCE;
    if ((taken || absent) && !ties.prevails(key, instant, mark, held)) {
      return null;
    }
    int entry = Mark.withSlot(mark, values.keep(Mark.slot(mark))) | (held & PINNED);
    int index = taken ? floor : floor + 1;
    Timeline edited = place(key, line, index, floor + 1, instant, entry);
    return observations.snapshots.isEmpty() || Mark.is(entry, DELETION)
        ? edited
        : endAtNextAbsence(key, edited, index);
  }

  /** A snapshot that lacks the key ends a value, whichever of the two arrived first. */
  @CanIgnoreReturnValue
  private Timeline endAtNextAbsence(int key, Timeline line, int index) {
    long end = line.instantOrOpen(index + 1);
    long absence = observations.firstAbsence(key, line.instant(index), end);
    return absence < end
        ? place(key, line, index + 1, index + 1, absence, observations.absenceAt(absence))
        : line;
  }

  /**
   * Puts an entry at {@code index}, ahead of the entry that is now at {@code next}: it is inserted
   * if the two are equal and replaces one otherwise. Values are compared before anything changes.
   */
  private Timeline place(int key, Timeline line, int index, int next, long instant, int entry) {
    int placed = following(index == 0 ? ABSENCE : line.mark(index - 1), entry);
    Timeline edited = line;
    if (next < line.size()) {
      int successor = line.mark(next);
      int revised = following(entry, successor);
      if (revised != successor) {
        edited = observations.inForce.replace(key, edited, next, revised);
      }
    }
    return index == next
        ? observations.inForce.insert(key, edited, index, instant, placed)
        : observations.inForce.replace(key, edited, index, placed);
  }

  /** The mark with its repeat flag as it should be after {@code previous}. */
  private int following(int previous, int mark) {
    boolean repeats =
        !policy.keepsRepeats()
            && !Mark.is(previous, DELETION)
            && !Mark.is(mark, DELETION | PINNED)
            && values.sameTracked(Mark.slot(previous), Mark.slot(mark));
    return repeats ? mark | REPEAT : mark & ~REPEAT;
  }

  /** Fills the blanks of a new entry, and then of those after it until one stays as it was. */
  private void inheritFrom(int key, long instant) {
    Timeline line = observations.inForce.get(key);
    int first = line.floor(instant);
    for (int index = first; index < line.size(); index++) {
      int mark = line.mark(index);
      int filled = inherited(index == 0 ? ABSENCE : line.mark(index - 1), mark);
      if (filled != mark) {
        line = place(key, line, index, index + 1, line.instant(index), filled);
      } else if (index > first) {
        return;
      }
    }
  }

  private int inherited(int previous, int mark) {
    if (Mark.is(mark, DELETION | WRITTEN)) {
      return mark;
    }
    int slot = Mark.slot(mark);
    return Mark.withSlot(
        mark,
        Mark.is(previous, DELETION)
            ? values.observed(slot)
            : values.inherit(slot, Mark.slot(previous)));
  }
}
