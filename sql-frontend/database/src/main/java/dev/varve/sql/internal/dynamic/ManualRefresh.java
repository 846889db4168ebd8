package dev.varve.sql.internal.dynamic;

import static dev.varve.sql.internal.error.ErrorCode.ACTIVE_TRANSACTION;

import dev.varve.sql.internal.session.Command;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Json;
import java.util.List;

/** ALTER DYNAMIC TABLE ... REFRESH. It gives a row for each table that it names. */
record ManualRefresh(Refresher refresher) implements Command<Schedule.Refresh> {
  @Override
  public Output run(Schedule.Refresh refresh, StatementContext context) {
    if (context.session().inTransaction()) {
      throw ACTIVE_TRANSACTION.error(
          "A dynamic table cannot be refreshed inside a transaction. Run COMMIT or ROLLBACK first.");
    }
    Names names = context.names();
    List<Long> ids =
        refresh.names().stream()
            .filter(
                name ->
                    !refresh.ifExists() || names.find(ObjectKind.DYNAMIC_TABLE, name).isPresent())
            .map(name -> names.require(ObjectKind.DYNAMIC_TABLE, name).id())
            .toList();
    List<RefreshRun> runs =
        refresher
            .scheduler()
            .exclusively(
                context, () -> Chain.now(refresher, RefreshRun.Trigger.MANUAL).refreshOrFail(ids));
    return report(runs.size(), context)
        .of(runs.stream().filter(run -> ids.contains(run.table())).toList());
  }

  @Override
  public List<Field> describe(Schedule.Refresh refresh, StatementContext context) {
    return report(0, context).of(List.of()).fields();
  }

  private static ListingColumns<RefreshRun> report(int refreshed, StatementContext context) {
    return new ListingColumns<RefreshRun>()
        .text("dt_name", run -> context.table(run.table()).name().toString())
        .text(
            "statistics",
            run ->
                run.foundNoData()
                    ? "No new data"
                    : Json.compact(run.statistics(), context.settings()))
        .number("refreshed_dt_count", run -> refreshed)
        .time("data_timestamp", RefreshRun::time);
  }
}
