package dev.varve.sql.internal.dynamic;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import dev.varve.sql.internal.catalog.Cloning;
import dev.varve.sql.internal.catalog.Pin;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.TableRole;
import dev.varve.sql.internal.dynamic.refresh.RefreshDefinition;
import dev.varve.sql.internal.dynamic.refresh.RefreshMode;
import dev.varve.sql.internal.dynamic.refresh.RefreshWatermark;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The role of a table that only its refreshes write.
 *
 * @param backfill the BACKFILL FROM and START AT of its creation, which cannot be changed
 */
record DynamicTable(
    RefreshDefinition recipe,
    Timing timing,
    @Nullable String backfill,
    RefreshWatermark progress,
    State state)
    implements TableRole {

  /**
   * Whether the table itself is scheduled. One upstream may still hold it up.
   *
   * @param since the time from which its lags are counted
   * @param failures how many scheduled refreshes have failed since the last success
   */
  record State(boolean suspended, Instant since, int failures, @Nullable Instant lastSuspended) {
    private static final int MAX_FAILURES = 5;

    static State startedAt(Instant now) {
      return new State(false, now, 0, null);
    }

    State suspend(Instant now) {
      return suspended ? this : new State(true, since, failures, now);
    }

    State resume(Instant now) {
      return suspended ? new State(false, now, 0, lastSuspended) : this;
    }

    State succeed() {
      return new State(suspended, since, 0, lastSuspended);
    }

    State fail(Instant now) {
      State next = new State(suspended, since, failures + 1, lastSuspended);
      return next.failures < MAX_FAILURES ? next : next.suspend(now);
    }

    State countingFrom(Instant now) {
      return new State(suspended, now, failures, lastSuspended);
    }
  }

  static DynamicTable of(SchemaObject<TableDefinition> table) {
    return (DynamicTable) table.definition().role();
  }

  /** Changes a table's role, by a function that is applied again at the commit. */
  static void update(long id, UnaryOperator<DynamicTable> change, StatementContext context) {
    context
        .editor()
        .alterTable(id, table -> table.withRole(change.apply((DynamicTable) table.role())));
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.DYNAMIC_TABLE;
  }

  @Override
  public void checkReadable(QualifiedName table) {
    if (!progress.isInitialized()) {
      throw INVALID_STATE.error(
          "Dynamic table %s is not initialized. Wait for its first scheduled refresh, or run ALTER"
              + " DYNAMIC TABLE %s REFRESH.",
          table, table);
    }
  }

  @Override
  public void checkWritable(QualifiedName table) {
    throw WRONG_OBJECT_TYPE.error(
        "%s is a dynamic table, which only its refreshes write. Change its sources instead.",
        table);
  }

  @Override
  public void checkAlterable(QualifiedName table, String column) {
    throw WRONG_OBJECT_TYPE.error(
        "The columns of dynamic table %s follow its definition. Use CREATE OR ALTER DYNAMIC TABLE.",
        table);
  }

  @Override
  public void checkStreamable(QualifiedName table) {
    if (recipe instanceof RefreshDefinition.Select select && select.mode() == RefreshMode.FULL) {
      throw INVALID_STATE.error(
          "Dynamic table %s can have no stream, as its REFRESH_MODE is FULL.%s",
          table, select.modeReason() == null ? "" : " " + select.modeReason());
    }
  }

  @Override
  public List<Pin> pins() {
    return progress.pins();
  }

  /** As in Snowflake, a clone starts out suspended. */
  @Override
  public DynamicTable cloned(Cloning cloning) {
    return withProgress(progress.cloned(cloning)).withState(state.suspend(cloning.time()));
  }

  DynamicTable withRecipe(RefreshDefinition value) {
    return new DynamicTable(value, timing, backfill, progress, state);
  }

  /** A new lag counts from now. */
  DynamicTable withTiming(Timing value, Instant now) {
    State next = Objects.equals(value.lag(), timing.lag()) ? state : state.countingFrom(now);
    return new DynamicTable(recipe, value, backfill, progress, next);
  }

  DynamicTable withProgress(RefreshWatermark value) {
    return new DynamicTable(recipe, timing, backfill, value, state);
  }

  DynamicTable withState(State value) {
    return new DynamicTable(recipe, timing, backfill, progress, value);
  }
}
