package dev.varve.engine.internal.rules;

import static dev.varve.engine.internal.timeline.Mark.DELETION;
import static dev.varve.engine.internal.timeline.Mark.REPEAT;

import dev.varve.engine.internal.timeline.Mark;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.Timelines;
import java.util.Arrays;

/**
 * Where a block of a batch's observations fall in their keys' timelines, and which of them stand
 * <i>apart</i>: a value, its key's only observation, at a free instant, and unlike both neighbours.
 * Such a one starts a version and changes no other entry.
 *
 * <p>Placing an observation in a large history waits for one cache miss after another: the key's
 * timeline, its entries, and the values of two neighbours. A short loop of independent reads has
 * many misses in flight at once, so each of those steps is taken for the whole block.
 */
final class Survey {
  private static final int BLOCK = 128;

  private final Timelines timelines;
  private final SlotValues values;
  private final Policy policy;
  private final Batch batch;

  /** The block's first observation, and the one after its last. */
  int from;

  int to;

  // These are indexed from the start of the block.
  Timeline[] lines = {};
  final int[] floors;

  /** It means nothing for any but a key's first observation. */
  final boolean[] apart;

  // The pairs of values to compare, and the observation that each belongs to.
  private final int[] incoming;
  private final int[] neighbours;
  private final int[] owners;
  private int pairs;

  /** Keeps the compiler from removing the reads ahead. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  Survey(Timelines timelines, SlotValues values, Policy policy, Batch batch) {
    this.timelines = timelines;
    this.values = values;
    this.policy = policy;
    this.batch = batch;
    int capacity = Math.min(BLOCK, batch.size);
    floors = new int[capacity];
    apart = new boolean[capacity];
    incoming = new int[2 * capacity];
    neighbours = new int[2 * capacity];
    owners = new int[2 * capacity];
  }

  /**
   * Moves to a block that starts with the key after this one's last. False if the rest of the
   * batch, which is then at {@link #from}, has only keys without an entry.
   */
  boolean next() {
    from = to == 0 ? 0 : batch.endOfKey(to - 1);
    if (from == batch.size || batch.keys[from] >= timelines.keyLimit()) {
      return false;
    }
    to = Math.min(from + BLOCK, batch.size);
    lines = timelines.getAll(batch.keys, from, to - from);
    touch();
    locate();
    if (pairs > 0 && !policy.keepsRepeats()) {
      for (int pair : values.alike(Arrays.copyOf(incoming, pairs), neighbours)) {
        apart[owners[pair]] = false;
      }
    }
    return true;
  }

  /** A search's branches would stall the reads behind it, so the entries are first just touched. */
  private void touch() {
    for (Timeline line : lines) {
      prefetched += line.touch();
    }
  }

  private void locate() {
    pairs = 0;
    for (int i = 0; i < lines.length; i++) {
      Timeline line = lines[i];
      int place = from + i;
      int mark = batch.marks[place];
      int floor = line.floor(batch.instants[place]);
      int next = floor + 1 < line.size() ? line.mark(floor + 1) : Mark.ABSENCE;
      boolean inserts = !Mark.is(mark, DELETION) && !line.isAt(floor, batch.instants[place]);
      floors[i] = floor;
      apart[i] = inserts && !Mark.is(next, REPEAT) && batch.endsKey(place);
      if (inserts) {
        pair(i, mark, floor < 0 ? Mark.ABSENCE : line.mark(floor));
        pair(i, mark, next);
      }
    }
  }

  private void pair(int owner, int mark, int neighbour) {
    if (!Mark.is(neighbour, DELETION)) {
      owners[pairs] = owner;
      incoming[pairs] = Mark.slot(mark);
      neighbours[pairs++] = Mark.slot(neighbour);
    }
  }
}
