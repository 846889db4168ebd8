package dev.varve.engine.internal.rules;

import static dev.varve.engine.internal.timeline.Mark.ABSENCE;
import static dev.varve.engine.internal.timeline.Mark.DELETION;
import static dev.varve.engine.internal.timeline.Mark.PINNED;
import static dev.varve.engine.internal.timeline.Mark.REPEAT;
import static dev.varve.engine.internal.timeline.Mark.WRITTEN;

import dev.varve.engine.internal.timeline.Mark;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.VersionCursor;

/**
 * Sets what a key shows over a period, and changes nothing that shows outside it.
 *
 * <p>The observations in the period are overruled. Both ends become pinned entries, which later
 * observations end at and never merge across.
 *
 * <pre>
 *   before     x@1 ............ y@10 ............ x@20
 *   put c over       [5 ................ 15)
 *   after      x@1   c@5 (pinned)        y@15 (pinned)   x@20      overruled: y@10
 * </pre>
 */
public final class DirectWrites {
  private final ObservationIndex observations;
  private final SlotValues values;

  public DirectWrites(ObservationIndex observations, SlotValues values) {
    this.observations = observations;
    this.values = values;
  }

  /** Makes {@code [from, to)} one version with the value in {@code slot}. */
  public void put(int key, long from, long to, int slot) {
    write(key, from, to, Mark.of(slot, WRITTEN | PINNED));
  }

  /** Makes {@code [from, to)} a gap. */
  public void erase(int key, long from, long to) {
    write(key, from, to, ABSENCE | WRITTEN | PINNED);
  }

  private void write(int key, long from, long to, int mark) {
    Timeline line = observations.inForce.get(key);
    int first = line.ceiling(from);
    int end = first;
    while (line.instantOrOpen(end) < to) {
      end++;
    }
    line = keepValueBefore(key, line, first);
    if (to != Timeline.OPEN) {
      line = pin(key, line, end, to);
    }
    for (int index = first; index < end; index++) {
      overrule(key, line, index);
    }
    overruleHidden(key, from, to);
    if (line.isAt(first, from)) {
      line = observations.inForce.remove(key, line, first + 1, end);
      observations.inForce.replace(key, line, first, mark);
    } else {
      line = observations.inForce.remove(key, line, first, end);
      observations.inForce.insert(key, line, first, from, mark);
    }
  }

  /**
   * A version shows the untracked fields of its last repeat. When the repeats from {@code cut} on
   * are cut off, the part before them must go on showing those.
   */
  private Timeline keepValueBefore(int key, Timeline line, int cut) {
    if (cut == line.size() || !Mark.is(line.mark(cut), REPEAT)) {
      return line;
    }
    int shown = VersionCursor.slot(line, cut);
    int last = line.mark(cut - 1);
    if (values.same(Mark.slot(last), shown)) {
      return line;
    }
    overrule(key, line, cut - 1);
    return observations.inForce.replace(key, line, cut - 1, Mark.withSlot(last, shown) | WRITTEN);
  }

  /** Makes what holds at {@code instant} start there, as the entry at {@code index}. */
  private Timeline pin(int key, Timeline line, int index, long instant) {
    if (line.isAt(index, instant)) {
      return observations.inForce.replace(key, line, index, (line.mark(index) & ~REPEAT) | PINNED);
    }
    int holding = index == 0 ? ABSENCE : line.mark(index - 1);
    int rest = Mark.is(holding, DELETION) ? ABSENCE : Mark.of(Mark.slot(holding), 0);
    int entry =
        observations.impliesAbsence(key, instant)
            ? observations.absenceAt(instant)
            : rest | WRITTEN;
    return observations.inForce.insert(key, line, index, instant, entry | PINNED);
  }

  private void overrule(int key, Timeline line, int index) {
    int mark = line.mark(index);
    if (!Mark.is(mark, WRITTEN)) {
      observations.overruled.add(key, line.instant(index), Ties.asObserved(mark, values));
    }
  }

  /** Overrules what has no entry of its own: the losers of ties, and implied absences. */
  private void overruleHidden(int key, long from, long to) {
    Timeline displaced = observations.displaced.get(key);
    if (!displaced.isEmpty()) {
      int first = displaced.ceiling(from);
      int end = displaced.ceiling(to);
      for (int index = first; index < end; index++) {
        observations.overruled.add(key, displaced.instant(index), displaced.mark(index));
      }
      observations.displaced.remove(key, displaced, first, end);
    }
    Timeline snapshots = observations.snapshots;
    for (int index = snapshots.ceiling(from); snapshots.instantOrOpen(index) < to; index++) {
      if (observations.impliesAbsence(key, snapshots.instant(index))) {
        observations.overruled.add(key, snapshots.instant(index), snapshots.mark(index));
      }
    }
  }
}
