package dev.varve.sql.internal.dynamic;

import dev.varve.sql.internal.dynamic.refresh.Refresh;
import dev.varve.sql.internal.dynamic.refresh.RefreshAction;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.scheduler.timer.RunLog;
import dev.varve.sql.internal.type.variant.Variant;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The record of one refresh. It has either an effect or an error.
 *
 * @param time the data timestamp
 */
record RefreshRun(
    long table,
    Trigger trigger,
    Instant time,
    @Nullable Duration lag,
    State state,
    @Nullable String queryId,
    Refresh.@Nullable Effect effect,
    @Nullable SqlError error)
    implements RunLog.Run<RefreshRun> {

  enum Trigger {
    SCHEDULED,
    MANUAL,
    CREATION
  }

  enum State {
    SUCCEEDED,
    FAILED,
    UPSTREAM_FAILED
  }

  boolean foundNoData() {
    return effect != null && effect.action() == RefreshAction.NO_DATA;
  }

  /** The counts of rows, as an object. */
  Variant statistics() {
    return Variant.object(
        effect == null
            ? Map.of()
            : Map.of(
                "numInsertedRows",
                Variant.of(effect.inserted()),
                "numDeletedRows",
                Variant.of(effect.deleted()),
                "numReadRows",
                Variant.of(effect.read())));
  }

  /** The name and kind of each table that had changed, or null if none had. */
  @Nullable Variant changedInputs() {
    if (effect == null || effect.changed().isEmpty()) {
      return null;
    }
    return Variant.array(
        effect.changed().stream()
            .map(
                input ->
                    Variant.object(
                        Map.of(
                            "name",
                            Variant.of(input.name().toString()),
                            "kind",
                            Variant.of(input.kind().name()))))
            .toList());
  }

  @Override
  public RefreshRun repeatedAt(Instant tick) {
    return new RefreshRun(table, trigger, tick, lag, state, null, effect, error);
  }
}
