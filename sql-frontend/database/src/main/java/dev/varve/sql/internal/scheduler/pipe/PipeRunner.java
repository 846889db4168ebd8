package dev.varve.sql.internal.scheduler.pipe;

import static dev.varve.sql.internal.error.ErrorCode.CANCELLED;
import static dev.varve.sql.internal.error.ErrorCode.LOCK_TIMEOUT;
import static dev.varve.sql.internal.error.ErrorCode.TIMED_OUT;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.stage.LoadHistory;
import dev.varve.sql.internal.catalog.stage.LoadingState;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.catalog.stage.StagedFiles;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.scheduler.timer.Cadence;
import dev.varve.sql.internal.scheduler.timer.Every;
import dev.varve.sql.internal.scheduler.timer.Job;
import dev.varve.sql.internal.scheduler.timer.Scheduler;
import dev.varve.sql.internal.scheduler.timer.Turn;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.stage.StageOptions;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Has an instance's pipes load the files that wait for them, each file in a transaction of its own.
 */
public final class PipeRunner implements Job.Source {
  /** How often a pipe looks for files. */
  private static final Cadence TICKS = new Every(Duration.ofSeconds(1), Instant.EPOCH);

  /** How far back REFRESH looks. */
  private static final Duration REFRESHED = Duration.ofDays(7);

  private final Instance instance;
  private final Scheduler scheduler;

  private record Backlog(List<StagedFile> files, long arrivals) {}

  public PipeRunner(Instance instance, Scheduler scheduler) {
    this.instance = instance;
    this.scheduler = scheduler;
  }

  /** Adds ALTER PIPE ... REFRESH. */
  public void register(Commands commands) {
    commands.add(Staging.RefreshPipe.class, StatementKind.SHOW, this::refresh);
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.PIPE;
  }

  @Override
  public Map<Long, Job> jobs(Catalog catalog) {
    Map<Long, Job> jobs = new LinkedHashMap<>();
    for (SchemaObject<?> object : catalog.objects(ObjectKind.PIPE)) {
      Pipe pipe = (Pipe) object.definition();
      if (pipe.isRunning() && (pipe.ingestsByItself() || !pipe.queue().isEmpty())) {
        jobs.put(object.id(), new Ingestion(object.id()));
      }
    }
    return jobs;
  }

  private final class Ingestion implements Job {
    private final long pipe;

    Ingestion(long pipe) {
      this.pipe = pipe;
    }

    @Override
    public Cadence cadence() {
      return TICKS;
    }

    @Override
    public Turn run(Instant tick) {
      return ingest(pipe, tick) ? Turn.WORKED : Turn.idle(skipped -> {});
    }
  }

  /** Queues the staged files that nothing has loaded, and loads them unless the pipe is paused. */
  private Output refresh(Staging.RefreshPipe refresh, StatementContext context) {
    refresh.options().allowOnly(List.of("PREFIX", "MODIFIED_AFTER"), "ALTER PIPE ... REFRESH");
    Options options = StageOptions.bind(refresh.options(), context);
    String prefix = options.find("PREFIX").map(Option::text).orElse("");
    Instant oldest = context.now().minus(REFRESHED);
    Instant after =
        options
            .find("MODIFIED_AFTER")
            .map(
                one ->
                    StageOptions.at(
                        one,
                        () ->
                            Value.of(one.text()).castTo(SqlType.TIMESTAMP_LTZ, context.settings())))
            .map(time -> (Instant) time.value())
            .filter(oldest::isBefore)
            .orElse(oldest);
    ListingColumns<String> report =
        new ListingColumns<String>().text("File", path -> path).text("Status", path -> "SENT");
    Optional<SchemaObject<Pipe>> pipe =
        StageOptions.target(
            ObjectKind.PIPE, Pipe.class, refresh.ifExists(), refresh.name(), context);
    if (pipe.isEmpty() || context.isRehearsal()) {
      return report.of(List.of());
    }
    PipeView view = inside(pipe.get(), () -> new PipeView(pipe.get(), context.rehearsal()));
    LoadHistory copied = context.catalog().loading().history(view.loader().table().id());
    List<StagedFile> files =
        view.loader().place().files(Options.NONE).stream()
            .filter(
                file ->
                    view.isWanted(file)
                        && view.path(file).startsWith(CharMatcher.is('/').trimLeadingFrom(prefix)))
            .filter(
                file -> !file.modified().isBefore(after) && !copied.hasLoaded(file, context.now()))
            .toList();
    long id = pipe.get().id();
    context.editor().amend(catalog -> catalog.update(id, Pipe.class, old -> old.sent(files)));
    scheduler.exclusively(context, () -> ingest(id, context.now()));
    return report.of(Lists.transform(files, view::path));
  }

  private static <T> T inside(SchemaObject<Pipe> pipe, Supplier<T> action) {
    try {
      return action.get();
    } catch (SqlError e) {
      throw e.inside(pipe.toString());
    }
  }

  /** Loads what waits for a pipe, and tells whether anything was done. Call it exclusively. */
  private boolean ingest(long id, Instant time) {
    Catalog catalog = instance.catalog();
    SchemaObject<Pipe> pipe = catalog.object(id, Pipe.class).orElse(null);
    if (pipe == null
        || !pipe.definition().isRunning()
        || !mayHaveWork(pipe.definition(), catalog.loading())) {
      return false;
    }
    boolean worked = false;
    try (Session worker = instance.openWorker(pipe.schema(), FileAccess.NONE, time)) {
      worker.set("LOCK_TIMEOUT", "0");
      worker.cancelWith(scheduler.cancellation());
      Backlog backlog = worker.transact(StatementKind.SELECT, context -> backlog(pipe, context));
      for (StagedFile file : backlog.files()) {
        load(pipe, file, worker);
        worked = true;
      }
      Pipe seen = pipe.definition();
      if (!seen.queue().isEmpty() || seen.seen() != backlog.arrivals()) {
        worker.transact(
            StatementKind.SELECT,
            context -> {
              context
                  .editor()
                  .amend(
                      now ->
                          now.update(
                              id,
                              Pipe.class,
                              old -> old.caughtUp(seen.queue(), backlog.arrivals())));
              return Output.DONE;
            });
      }
    } catch (SqlError e) {
      // The table is locked, or the COPY no longer fits the catalog. The files wait, and
      // SYSTEM$PIPE_STATUS tells why.
    }
    return worked;
  }

  private static boolean mayHaveWork(Pipe pipe, LoadingState state) {
    return !pipe.queue().isEmpty()
        || pipe.seen() != state.files().arrivals()
        || !state.mounts().isEmpty();
  }

  private static Backlog backlog(SchemaObject<Pipe> pipe, StatementContext context) {
    PipeView view = new PipeView(pipe, context.rehearsal());
    StagedFiles all = view.loader().place().all();
    return new Backlog(view.pending(all), all.arrivals());
  }

  /** A file that the table refuses as a whole is noted as failed, so that it holds up no other. */
  private static void load(SchemaObject<Pipe> pipe, StagedFile file, Session worker) {
    try {
      worker.transact(
          StatementKind.OTHER_DML, context -> new PipeView(pipe, context).loader().load(file));
    } catch (SqlError e) {
      if (Set.of(LOCK_TIMEOUT, CANCELLED, TIMED_OUT).contains(e.code())) {
        throw e;
      }
      worker.transact(
          StatementKind.OTHER_DML,
          context -> new PipeView(pipe, context).loader().recordFailure(file, e));
    }
  }
}
