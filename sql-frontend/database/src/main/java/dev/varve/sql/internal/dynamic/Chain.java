package dev.varve.sql.internal.dynamic;

import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.dynamic.refresh.Refresh;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.TableWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Refreshes dynamic tables at one data timestamp, upstream first. Each refresh is a transaction of
 * its own, in a session with the default settings, so it gives the same rows whoever set it off.
 * Only the holder of the scheduler may use a chain.
 */
final class Chain {
  private final Instance instance;
  private final RefreshHistory history;
  private final RefreshRun.Trigger trigger;
  private final Instant time;
  private final long dataCommit;
  private final Runnable checkCancelled;

  Chain(Refresher refresher, RefreshRun.Trigger trigger, Instant time) {
    this.instance = refresher.instance();
    this.history = refresher.history();
    this.trigger = trigger;
    this.time = time;
    this.dataCommit = instance.latestCommit();
    this.checkCancelled = refresher.scheduler().cancellation();
  }

  static Chain now(Refresher refresher, RefreshRun.Trigger trigger) {
    return new Chain(refresher, trigger, refresher.instance().clock().instant());
  }

  /** Refreshes some tables and those upstream. A failure is in the result, and stops consumers. */
  List<RefreshRun> refresh(List<Long> ids) {
    DependencyGraph pipeline = DependencyGraph.asDefined(instance, time);
    List<Long> existing = ids.stream().filter(id -> pipeline.find(id).isPresent()).toList();
    Map<Long, RefreshRun> runs = new LinkedHashMap<>();
    for (long id : pipeline.chain(existing)) {
      Optional<RefreshRun> shared =
          trigger == RefreshRun.Trigger.SCHEDULED
              ? history.scheduledAt(id, time)
              : Optional.empty();
      runs.put(id, shared.orElseGet(() -> history.add(attempt(id, pipeline, runs))));
    }
    return List.copyOf(runs.values());
  }

  /** Like {@link #refresh}, but throws the first failure. */
  List<RefreshRun> refreshOrFail(List<Long> ids) {
    List<RefreshRun> runs = refresh(ids);
    for (RefreshRun run : runs) {
      if (run.error() != null) {
        throw run.error();
      }
    }
    return runs;
  }

  private RefreshRun attempt(long id, DependencyGraph pipeline, Map<Long, RefreshRun> earlier) {
    SchemaObject<TableDefinition> table = pipeline.get(id);
    Duration lag = DynamicTable.of(table).timing().lag();
    for (long source : pipeline.upstream(id)) {
      RefreshRun run = earlier.get(source);
      if (run != null && run.error() != null) {
        return new RefreshRun(
            id, trigger, time, lag, RefreshRun.State.UPSTREAM_FAILED, null, null, run.error());
      }
    }
    try (Session worker = openWorker(table.schema())) {
      try {
        pipeline.checkNoCycle(id);
        return worker.transact(StatementKind.OTHER_DML, context -> refreshWithin(id, context));
      } catch (SqlError e) {
        boolean stopped = e.code() == ErrorCode.CANCELLED || e.code() == ErrorCode.TIMED_OUT;
        if (trigger == RefreshRun.Trigger.SCHEDULED && !stopped) {
          countFailure(id, worker);
        }
        SqlError error = e.inside("the refresh of " + table);
        return new RefreshRun(id, trigger, time, lag, RefreshRun.State.FAILED, null, null, error);
      }
    }
  }

  private void countFailure(long id, Session worker) {
    worker.transact(
        StatementKind.DDL,
        context -> {
          DynamicTable.update(id, role -> role.withState(role.state().fail(time)), context);
          return Output.DONE;
        });
  }

  long dataCommit() {
    return dataCommit;
  }

  Session openWorker(SchemaName home) {
    Session worker = instance.openWorker(home, FileAccess.NONE, time);
    worker.cancelWith(checkCancelled);
    return worker;
  }

  /** Refreshes one table as a part of a worker's statement. */
  RefreshRun refreshWithin(long id, StatementContext context) {
    TableWriter writer = context.writer(context.table(id));
    DynamicTable table = DynamicTable.of(writer.table());
    Refresh.Done done = Refresh.run(writer, table.recipe(), table.progress(), dataCommit, context);
    DynamicTable.update(
        id, role -> role.withProgress(done.progress()).withState(role.state().succeed()), context);
    return succeeded(id, table, done.effect(), context);
  }

  RefreshRun succeeded(
      long id, DynamicTable table, Refresh.Effect effect, StatementContext context) {
    return new RefreshRun(
        id,
        trigger,
        time,
        table.timing().lag(),
        RefreshRun.State.SUCCEEDED,
        context.queryId(),
        effect,
        null);
  }
}
