package dev.varve.engine.internal.timeline;

import static dev.varve.engine.internal.timeline.Mark.DELETION;
import static dev.varve.engine.internal.timeline.Mark.NO_SLOT;

/**
 * Walks over the versions that a timeline shows. A version is an entry with a value, together with
 * the repeats that follow it. It lasts until the entry after those and shows the last one's value.
 *
 * <pre>
 *   entries    x@1  x@5 (repeat)  y@7  deletion@9
 *   versions   x[1,7)             y[7,9)
 * </pre>
 */
public final class VersionCursor {
  private final Timeline line;
  private final long until;
  private int start;
  private int end;

  private VersionCursor(Timeline line, int first, long until) {
    this.line = line;
    this.end = first;
    this.until = until;
  }

  public static VersionCursor of(Timeline line) {
    return new VersionCursor(line, 0, Timeline.OPEN);
  }

  /** The versions that share an instant with {@code [from, to)}, uncut. */
  public static VersionCursor overlapping(Timeline line, long from, long to) {
    return new VersionCursor(line, Math.max(0, line.lastStart(line.floor(from))), to);
  }

  /** The slot that shows at an instant, or {@link Mark#NO_SLOT}. */
  public static int slotAt(Timeline line, long instant) {
    int index = line.floor(instant);
    return index < 0 ? NO_SLOT : slot(line, index);
  }

  /** The slot that the version around an entry shows, or {@link Mark#NO_SLOT} for a deletion. */
  public static int slot(Timeline line, int index) {
    int last = line.mark(line.nextStart(index + 1) - 1);
    return Mark.is(last, DELETION) ? NO_SLOT : Mark.slot(last);
  }

  /** The end of the version around an entry. */
  public static long end(Timeline line, int index) {
    return line.instantOrOpen(line.nextStart(index + 1));
  }

  /** Moves to the next version, which at first is the first, if there is one. */
  public boolean next() {
    while (end < line.size() && line.instant(end) < until) {
      start = end;
      end = line.nextStart(start + 1);
      if (!Mark.is(line.mark(start), DELETION)) {
        return true;
      }
    }
    return false;
  }

  /** The position of the version's first entry. */
  public int index() {
    return start;
  }

  public long from() {
    return line.instant(start);
  }

  public long to() {
    return line.instantOrOpen(end);
  }

  public int slot() {
    return Mark.slot(line.mark(end - 1));
  }
}
