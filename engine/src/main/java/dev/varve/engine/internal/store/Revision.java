package dev.varve.engine.internal.store;

import dev.varve.engine.internal.log.Patch;
import java.util.List;

/** A state of a table, and the alterations of fields that it has been through. */
record Revision(TableState state, Layout layout) {
  TableState stateIn(Layout later) {
    return later.upgrade(state, layout);
  }

  Revision with(TableState other) {
    return new Revision(other, layout);
  }

  Revision undo(List<Patch> patches) {
    return with(state.undo(patches));
  }
}
