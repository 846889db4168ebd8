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
  private final ObservationIndex ledger;
  private final SlotValues values;

  public DirectWrites(ObservationIndex ledger, SlotValues values) {
    this.ledger = ledger;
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
    Timeline line = ledger.inForce.get(key);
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
      line = ledger.inForce.remove(key, line, first + 1, end);
      ledger.inForce.replace(key, line, first, mark);
    } else {
      line = ledger.inForce.remove(key, line, first, end);
      ledger.inForce.insert(key, line, first, from, mark);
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
    return ledger.inForce.replace(key, line, cut - 1, Mark.withSlot(last, shown) | WRITTEN);
  }

  /** Makes what holds at {@code instant} start there, as the entry at {@code index}. */
  private Timeline pin(int key, Timeline line, int index, long instant) {
    if (line.isAt(index, instant)) {
      return ledger.inForce.replace(key, line, index, (line.mark(index) & ~REPEAT) | PINNED);
    }
    int holding = index == 0 ? ABSENCE : line.mark(index - 1);
    int rest = Mark.is(holding, DELETION) ? ABSENCE : Mark.of(Mark.slot(holding), 0);
    int entry = ledger.impliesAbsence(key, instant) ? ledger.absenceAt(instant) : rest | WRITTEN;
    return ledger.inForce.insert(key, line, index, instant, entry | PINNED);
  }

  private void overrule(int key, Timeline line, int index) {
    int mark = line.mark(index);
    if (!Mark.is(mark, WRITTEN)) {
      ledger.overruled.add(key, line.instant(index), Ties.asObserved(mark, values));
    }
  }

  /** Overrules what has no entry of its own: the losers of ties, and implied absences. */
  private void overruleHidden(int key, long from, long to) {
    Timeline displaced = ledger.displaced.get(key);
    if (!displaced.isEmpty()) {
      int first = displaced.ceiling(from);
      int end = displaced.ceiling(to);
      for (int index = first; index < end; index++) {
        ledger.overruled.add(key, displaced.instant(index), displaced.mark(index));
      }
      ledger.displaced.remove(key, displaced, first, end);
    }
    Timeline snapshots = ledger.snapshots;
    for (int index = snapshots.ceiling(from); snapshots.instantOrOpen(index) < to; index++) {
      if (ledger.impliesAbsence(key, snapshots.instant(index))) {
        ledger.overruled.add(key, snapshots.instant(index), snapshots.mark(index));
      }
    }
  }
}
