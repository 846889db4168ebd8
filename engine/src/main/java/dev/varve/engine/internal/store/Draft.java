package dev.varve.engine.internal.store;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A transaction's own state of one table. It is immutable, so a statement is undone by going back
 * to the draft from before it.
 *
 * @param base the committed version that it builds on, or null for a new table
 */
record Draft(@Nullable LogEntry base, TableState state, Layout layout, @Nullable Step lastStep) {
  /** A write, and the writes before it. */
  record Step(LogEntry.Write write, @Nullable Step previous) {}

  static Draft ofNewTable(TableState state) {
    return new Draft(null, state, Layout.ORIGINAL, null);
  }

  static Draft on(LogEntry base) {
    return new Draft(base, base.state(), base.layout(), null);
  }

  Draft startingFrom(TableState copy) {
    return new Draft(base, copy, layout, null);
  }

  Draft write(TableState after) {
    LogEntry.Write write = new LogEntry.Write(state, after, layout);
    return new Draft(base, after, layout, new Step(write, lastStep));
  }

  Draft alter(Layout.Alteration alteration) {
    return new Draft(base, alteration.alter(state), layout.then(alteration), lastStep);
  }

  /**
   * This draft's writes on top of what others have committed meanwhile. That happens only to a
   * plain table, where inserts need no lock; so one side has only inserted, and none can conflict.
   */
  Draft rebase(LogEntry onto) {
    Layout later = layout.orLater(onto.layout());
    if (base == null || (base.state() == onto.state() && later.equals(layout))) {
      return this;
    }
    TableState mine = later.upgrade(state, layout);
    TableState theirs = onto.stateIn(later);
    TableState merged =
        mine instanceof PlainState plain
            ? plain.rebase((PlainState) base.state(), (PlainState) theirs)
            : mine;
    return new Draft(onto, merged, later, lastStep);
  }

  /** The log entry that publishes this draft. */
  LogEntry toVersion(Commit commit) {
    List<LogEntry.Write> writes = new ArrayList<>();
    for (Step step = lastStep; step != null; step = step.previous) {
      writes.add(step.write);
    }
    Collections.reverse(writes);
    return new LogEntry(commit.number(), commit.time(), state, layout, List.copyOf(writes), false);
  }
}
