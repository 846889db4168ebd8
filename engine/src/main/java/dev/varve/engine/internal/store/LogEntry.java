package dev.varve.engine.internal.store;

import java.time.Instant;
import java.util.List;

/**
 * An entry of a table's log.
 *
 * @param commit the commit from which the state holds
 * @param writes what each statement of that commit did, in order
 * @param compacted whether this is only the previous entry's state, stored anew
 */
record LogEntry(
    long commit,
    Instant time,
    TableState state,
    Layout layout,
    List<Write> writes,
    boolean compacted) {

  /** The states around one write. A commit's net effect would hide rows as first inserted. */
  record Write(TableState before, TableState after, Layout layout) {}

  TableState stateIn(Layout later) {
    return later.upgrade(state, layout);
  }
}
