package dev.varve.sql.internal.scheduler.task;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.scheduler.timer.HistoryArguments;
import dev.varve.sql.internal.scheduler.timer.RunLog;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The table function TASK_HISTORY. It lists the runs that have ended, and each schedule's next. */
final class TaskHistory {
  static final String FUNCTION = "TASK_HISTORY";

  private static final String TASK = "TASK_NAME";
  private static final String SCHEMA = "SCHEMA_NAME";
  private static final String DATABASE = "DATABASE_NAME";
  private static final String ROOT = "ROOT_TASK_ID";
  private static final String START = "SCHEDULED_TIME_RANGE_START";
  private static final String END = "SCHEDULED_TIME_RANGE_END";

  private static final Duration LOOK_AHEAD = Duration.ofDays(8);

  private TaskHistory() {}

  static Output read(
      RunLog<TaskRun> log,
      List<Value> positional,
      Map<String, Value> named,
      StatementContext context) {
    HistoryArguments arguments =
        new HistoryArguments(
            FUNCTION,
            List.of(TASK, SCHEMA, DATABASE, ROOT, START, END),
            positional,
            named,
            context.settings());
    Instant start = arguments.time(START).orElse(Instant.MIN);
    Instant end = arguments.time(END).orElse(Instant.MAX);
    Predicate<TaskRun> wanted = filter(arguments);
    Stream<TaskRun> runs =
        Stream.concat(
            log.between(start, end, context.now(), wanted),
            upcoming(context)
                .filter(wanted)
                .filter(run -> !run.time().isBefore(start) && !run.time().isAfter(end)));
    return report().of(arguments.newest(runs));
  }

  private static Stream<TaskRun> upcoming(StatementContext context) {
    List<TaskRun> runs = new ArrayList<>();
    for (SchemaObject<?> object : context.catalog().objects(ObjectKind.TASK)) {
      SchemaObject<Task> root = object.as(Task.class).orElseThrow();
      Task task = root.definition();
      Instant resumed = task.state().resumed();
      if (resumed != null && task.links().isRoot() && task.options().schedule() != null) {
        runs.add(TaskRun.scheduled(root, task.options().cadence(resumed).after(context.now())));
      }
    }
    return runs.stream().filter(run -> !run.time().isAfter(context.now().plus(LOOK_AHEAD)));
  }

  private static Predicate<TaskRun> filter(HistoryArguments arguments) {
    Optional<String> task = arguments.text(TASK);
    Optional<String> schema = arguments.name(SCHEMA).map(QualifiedName::last);
    Optional<String> database = arguments.name(DATABASE).map(QualifiedName::last);
    Optional<String> root = arguments.text(ROOT);
    boolean errorsOnly = arguments.errorsOnly();
    return run ->
        task.map(run.task().name().last()::equalsIgnoreCase).orElse(true)
            && schema.map(run.task().schema().schema()::equals).orElse(true)
            && database.map(run.task().schema().database()::equals).orElse(true)
            && root.map(id -> id.equals(TaskListing.id(run.root()))).orElse(true)
            && (!errorsOnly || run.error() != null);
  }

  private static ListingColumns<TaskRun> report() {
    return new ListingColumns<TaskRun>()
        .text("QUERY_ID", run -> run.outcome().queryId())
        .text("NAME", run -> run.task().name().last())
        .text(DATABASE, run -> run.task().schema().database())
        .text(SCHEMA, run -> run.task().schema().schema())
        .text("QUERY_TEXT", run -> run.task().definition().body().text())
        .text("CONDITION_TEXT", run -> TaskListing.condition(run.task().definition()))
        .text("STATE", run -> run.state().name())
        .text("ERROR_CODE", run -> run.error() == null ? null : run.error().code().name())
        .text("ERROR_MESSAGE", run -> run.error() == null ? null : run.error().detail())
        .time("SCHEDULED_TIME", TaskRun::time)
        .time(
            "QUERY_START_TIME",
            run ->
                run.state() == TaskRun.State.SKIPPED || run.completed() == null ? null : run.time())
        .time("COMPLETED_TIME", TaskRun::completed)
        .text(ROOT, run -> TaskListing.id(run.root()))
        .number("RUN_ID", run -> run.time().toEpochMilli())
        .text("RETURN_VALUE", run -> run.outcome().returnValue())
        .text("SCHEDULED_FROM", run -> run.attempt() > 1 ? "AUTOMATIC RETRY" : run.cause().name())
        .number("ATTEMPT_NUMBER", TaskRun::attempt);
  }
}
