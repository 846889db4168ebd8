package dev.varve.sql.internal.dynamic;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.scheduler.timer.Every;
import dev.varve.sql.internal.scheduler.timer.Job;
import dev.varve.sql.internal.scheduler.timer.Scheduler;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Refreshes the dynamic tables of one instance, and keeps the history of those refreshes. */
public final class Refresher implements Job.Source {
  private final Instance instance;
  private final Scheduler scheduler;
  private final RefreshHistory history = new RefreshHistory();

  public Refresher(Instance instance, Scheduler scheduler) {
    this.instance = instance;
    this.scheduler = scheduler;
  }

  /** Adds the commands that refresh tables or read the history. */
  public void register(Commands commands) {
    commands.add(
        Schedule.CreateDynamicTable.class,
        StatementKind.DDL,
        (create, context) -> CreateDynamicTable.run(create, this, context));
    commands.add(Schedule.Refresh.class, StatementKind.COMMAND, new ManualRefresh(this));
    commands.addTableFunction(RefreshHistory.FUNCTION, history::read);
  }

  /** Takes over the history of the original of a fork. */
  public void copyFrom(Refresher original) {
    history.copyFrom(original.history);
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.DYNAMIC_TABLE;
  }

  @Override
  public Map<Long, Job> jobs(Catalog catalog) {
    Set<Long> suspended = DependencyGraph.asLastRefreshed(catalog).suspended();
    Map<Long, Job> jobs = new LinkedHashMap<>();
    for (SchemaObject<?> object : catalog.objects(ObjectKind.DYNAMIC_TABLE)) {
      DynamicTable table = DynamicTable.of(object.as(TableDefinition.class).orElseThrow());
      Duration lag = table.timing().lag();
      if (lag != null && !suspended.contains(object.id())) {
        jobs.put(
            object.id(), new RefreshJob(object.id(), new Every(lag, table.state().since()), this));
      }
    }
    return jobs;
  }

  Instance instance() {
    return instance;
  }

  Scheduler scheduler() {
    return scheduler;
  }

  RefreshHistory history() {
    return history;
  }
}
