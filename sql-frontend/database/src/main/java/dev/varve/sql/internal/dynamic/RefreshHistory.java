package dev.varve.sql.internal.dynamic;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.scheduler.timer.HistoryArguments;
import dev.varve.sql.internal.scheduler.timer.RunLog;
import dev.varve.sql.internal.scheduler.timer.Ticks;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.variant.Variant;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An instance's recent refreshes, and the table function that lists those of existing tables. */
final class RefreshHistory {
  static final String FUNCTION = "DYNAMIC_TABLE_REFRESH_HISTORY";

  private static final String NAME = "NAME";
  private static final String PREFIX = "NAME_PREFIX";
  private static final String START = "DATA_TIMESTAMP_START";
  private static final String END = "DATA_TIMESTAMP_END";
  private static final Duration DEFAULT_SPAN = Duration.ofDays(1);

  private final RunLog<RefreshRun> log = new RunLog<>();

  /** The scheduled refreshes of the latest tick, by table. The scheduler's lock guards it. */
  private final Map<Long, RefreshRun> latestTick = new HashMap<>();

  void copyFrom(RefreshHistory original) {
    log.copyFrom(original.log);
    latestTick.putAll(original.latestTick);
  }

  RefreshRun add(RefreshRun run) {
    log.add(run);
    if (run.trigger() == RefreshRun.Trigger.SCHEDULED) {
      latestTick.values().removeIf(other -> !other.time().equals(run.time()));
      latestTick.put(run.table(), run);
    }
    return run;
  }

  void repeat(RefreshRun run, Ticks ticks) {
    log.repeat(run, ticks);
  }

  /** A table that is due for several consumers at one instant is refreshed once for them all. */
  Optional<RefreshRun> scheduledAt(long table, Instant tick) {
    return Optional.ofNullable(latestTick.get(table)).filter(run -> run.time().equals(tick));
  }

  Output read(List<Value> positional, Map<String, Value> named, StatementContext context) {
    HistoryArguments arguments =
        new HistoryArguments(
            FUNCTION, List.of(NAME, PREFIX, START, END), positional, named, context.settings());
    DependencyGraph tables = DependencyGraph.asLastRefreshed(context.catalog());
    Predicate<QualifiedName> wanted = nameFilter(arguments, context);
    boolean errorsOnly = arguments.errorsOnly();
    Optional<Instant> end = arguments.time(END);
    Instant start = arguments.time(START).orElse(end.orElse(context.now()).minus(DEFAULT_SPAN));
    Stream<RefreshRun> runs =
        log.between(
            start,
            end.orElse(Instant.MAX),
            context.now(),
            run ->
                (!errorsOnly || run.error() != null)
                    && tables.find(run.table()).filter(one -> wanted.test(one.name())).isPresent());
    return report(tables).of(arguments.newest(oncePerTick(runs)));
  }

  /** Skipped ticks are recorded for each consumer that shares them. */
  private static Stream<RefreshRun> oncePerTick(Stream<RefreshRun> runs) {
    Set<List<Object>> seen = new HashSet<>();
    return runs.filter(
        run ->
            run.trigger() != RefreshRun.Trigger.SCHEDULED
                || seen.add(List.of(run.table(), run.time())));
  }

  private static Predicate<QualifiedName> nameFilter(
      HistoryArguments arguments, StatementContext context) {
    Optional<String> name =
        arguments.name(NAME).map(given -> fold(context.names().complete(ObjectKind.TABLE, given)));
    String prefix = arguments.text(PREFIX).orElse("").toUpperCase(Locale.ROOT);
    return table ->
        name.map(fold(table)::equals).orElse(true)
            && (fold(table).startsWith(prefix)
                || table.toString().toUpperCase(Locale.ROOT).startsWith(prefix));
  }

  /**
   * A chain refreshes a table's sources just before it, in their order and at its own timestamp.
   */
  private static @Nullable Variant lastDependency(RefreshRun run, DependencyGraph tables) {
    List<Long> upstream = tables.upstream(run.table());
    if (upstream.isEmpty() || run.state() == RefreshRun.State.UPSTREAM_FAILED) {
      return null;
    }
    List<Long> chain = tables.chain(upstream);
    return Variant.object(
        Map.of(
            "qualified_name",
            Variant.of(tables.get(chain.get(chain.size() - 1)).name().toString()),
            "data_timestamp",
            Variant.of(run.time())));
  }

  private static String fold(QualifiedName name) {
    return String.join(".", name.parts()).toUpperCase(Locale.ROOT);
  }

  private static ListingColumns<RefreshRun> report(DependencyGraph tables) {
    Function<RefreshRun, SchemaObject<?>> table = run -> tables.get(run.table());
    return new ListingColumns<RefreshRun>()
        .text(NAME, run -> table.apply(run).name().last())
        .text("SCHEMA_NAME", run -> table.apply(run).schema().schema())
        .text("DATABASE_NAME", run -> table.apply(run).schema().database())
        .text("STATE", run -> run.state().name())
        .text("STATE_CODE", run -> run.error() == null ? "SUCCESS" : run.error().code().name())
        .text("STATE_MESSAGE", run -> run.error() == null ? null : run.error().detail())
        .text("QUERY_ID", RefreshRun::queryId)
        .time("DATA_TIMESTAMP", RefreshRun::time)
        .time("REFRESH_START_TIME", RefreshRun::time)
        .time("REFRESH_END_TIME", RefreshRun::time)
        .time("COMPLETION_TARGET", run -> run.lag() == null ? null : run.time().plus(run.lag()))
        .text("QUALIFIED_NAME", run -> table.apply(run).name().toString())
        .column("LAST_COMPLETED_DEPENDENCY", SqlType.OBJECT, run -> lastDependency(run, tables))
        .column("STATISTICS", SqlType.OBJECT, RefreshRun::statistics)
        .text("REFRESH_ACTION", run -> run.effect() == null ? null : run.effect().action().name())
        .text("REINIT_REASON", run -> run.effect() == null ? null : run.effect().reason())
        .text("REFRESH_TRIGGER", run -> run.trigger().name())
        .number("TARGET_LAG_SEC", run -> run.lag() == null ? null : run.lag().toSeconds())
        .time("GRAPH_HISTORY_VALID_FROM", run -> table.apply(run).created())
        .column("INPUTS_WITH_CHANGED_DATA", SqlType.ARRAY, RefreshRun::changedInputs);
  }
}
