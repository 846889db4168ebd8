package dev.varve.testkit.internal.pipeline;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.Domain;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules.Times;
import dev.varve.testkit.internal.generate.Vocabulary;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.script.Varve;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Learns what a pipeline's description leaves unsaid, and finds its mistakes before any trial.
 *
 * <p>A target such as a snapshot does not exist until the step has run. So the inspection reads the
 * tables as the set-up leaves them, rehearses the step on one change, and only then settles which
 * values to generate.
 */
final class PipelineInspector {
  /** How long a feed may last if schedules stay live, since each that falls due then runs. */
  private static final Duration LIVE_SCHEDULES_SPAN = Duration.ofDays(7);

  /** How long Time Travel and an unread stream last, by default. */
  private static final List<Duration> RETENTIONS = List.of(Duration.ofDays(1), Duration.ofDays(14));

  private final PipelineSpec spec;
  private final Places places;
  private final Schedules schedules = new Schedules();
  private final Vocabulary vocabulary;
  private final Set<List<@Nullable Object>> reservedKeys = new HashSet<>();
  private LocalDateTime start = Varve.START;
  private LocalDateTime newestSeed = Varve.START;
  private @Nullable ResultTable targetContents;

  PipelineInspector(PipelineSpec spec) {
    this.spec = spec;
    this.places = spec.places();
    Optional<SqlScript> step = Optional.ofNullable(spec.step()).flatMap(Step::script);
    this.vocabulary =
        Vocabulary.of(step.map(SqlScript::text).orElse("") + "\n" + spec.setup().text());
  }

  Rig rig() throws SQLException {
    SourceTable source;
    TargetTable target;
    try (Connection connection = DatabaseFactory.open(spec.database(), this::watchSetup)) {
      source = source(connection);
      target =
          new TargetTable(
              name(connection, "target.table", spec.target().table()),
              spec.target(),
              source,
              places);
      targetContents = contentsIfAny(connection, target);
      if (targetContents != null) {
        reserveKeys(targetContents, source.key(), target);
      }
    }
    boolean movesClock = rehearse(rig(source, target, true));
    List<ResultColumn> filled = selfFilling(source, target);
    target = target.ignoring(filled);
    if (targetContents != null) {
      target.layout(targetContents);
    }
    Rig rig = rig(source.without(filled), target, movesClock);
    for (Duration retention : RETENTIONS) {
      if (rig.isOnVarve() && !movesClock && expiresAfter(rig, retention)) {
        return rig.withTimes(rig.rules().times().withGapsUpTo(retention));
      }
    }
    return rig;
  }

  private void watchSetup(Connection connection) throws SQLException {
    if (spec.database() == null) {
      schedules.watch(connection, spec.setup());
      start = Varve.clock(connection);
    } else {
      spec.setup().run(connection);
    }
  }

  private SourceTable source(Connection connection) throws SQLException {
    TableName name = name(connection, "source.table", spec.source().table());
    ResultTable contents = name.read(connection);
    SourceTable source = SourceTable.of(spec.source(), name, contents, places);
    reservedKeys.addAll(contents.select(source.key()).rows());
    if (source.time() != null) {
      for (List<@Nullable Object> row : contents.select(List.of(source.time())).rows()) {
        if (Kind.TIMESTAMP.cellIfAny(row.get(0)) instanceof LocalDateTime time) {
          newestSeed = Comparators.max(newestSeed, time);
        }
      }
    }
    return source;
  }

  private void reserveKeys(ResultTable contents, List<ResultColumn> key, TargetTable target) {
    List<ResultColumn> columns =
        key.stream().flatMap(part -> target.counterpart(contents, part).stream()).toList();
    if (columns.size() == key.size()) {
      contents
          .select(columns)
          .rows()
          .forEach(row -> reservedKeys.add(ResultColumn.cells(key, row)));
    }
  }

  private Rig rig(SourceTable source, TargetTable target, boolean movesClock) throws SQLException {
    SourceRules rules = new SourceRules(spec.source(), source, places);
    Set<Input> inputs = rules.inputs(spec.inputs());
    List<Domain> domains;
    try (Connection scratch = DatabaseFactory.open(spec.database(), spec.setup()::run)) {
      domains = rules.acceptedDomains(scratch, counterparts(target), vocabulary);
    }
    TargetSpec.Validity validity = target.validity();
    Times times =
        rules.times(
            Comparators.max(start, newestSeed), validity == null ? null : validity.openEnd());
    if (movesClock && source.tick().toDays() == 0) {
      times = times.endingBy(times.origin().plus(LIVE_SCHEDULES_SPAN));
    }
    return new Rig(
        spec,
        SqlScript.generated(movesClock ? List.of() : schedules.suspensions()),
        spec.step() == null ? Step.of(SqlScript.generated(schedules.oneRun())) : spec.step(),
        source,
        target,
        rules.rules(domains, target.judged(), inputs, times, reservedKeys),
        start,
        movesClock);
  }

  /** Runs the step on one plain change, and returns whether it moved the clock. */
  private boolean rehearse(Rig rig) throws SQLException {
    try (PipelineRun run = new PipelineRun(rig)) {
      Change change = new FeedGenerator(rig.rules()).plainChange();
      run.deliver(List.of(change));
      Optional<StepFailure> failure = run.step();
      if (failure.isPresent() && failure.get().isInTheSql()) {
        throw failure.get().asMistake();
      }
      try {
        targetContents = rig.target().name().read(run.connection());
      } catch (SQLException e) {
        if (failure.isEmpty() && !SourceProbe.isRefusal(e)) {
          throw places.mistake("target.table", "After a run of the step: " + e.getMessage());
        }
      }
      return rig.isOnVarve() && Varve.clock(run.connection()).isAfter(change.time());
    }
  }

  /** Whether the step needs a past that is gone when the first batch comes later than this. */
  private static boolean expiresAfter(Rig rig, Duration retention) throws SQLException {
    Change plain = new FeedGenerator(rig.rules()).plainChange();
    try (PipelineRun run = new PipelineRun(rig)) {
      return run.deliver(
              List.of(new Change(plain.key(), plain.time().plus(retention), plain.values(), false)))
          && run.step().filter(StepFailure::isExpiry).isPresent();
    }
  }

  /** Attributes such as a load time or a serial number, which are no part of a change. */
  private List<ResultColumn> selfFilling(SourceTable source, TargetTable target)
      throws SQLException {
    List<ResultColumn> candidates =
        source.attributes().stream()
            .filter(column -> !target.judged().contains(column) || isMissingFrom(target, column))
            .toList();
    if (candidates.isEmpty()) {
      return candidates;
    }
    List<Domain> domains =
        new ArrayList<>(
            new SourceRules(spec.source(), source, places)
                .domains(counterparts(target), vocabulary));
    Lists.reverse(candidates).forEach(column -> domains.remove(source.columns().indexOf(column)));
    try (Connection scratch = DatabaseFactory.open(spec.database(), spec.setup()::run)) {
      return new SourceProbe(scratch, source, places).selfFilling(candidates, domains);
    }
  }

  private boolean isMissingFrom(TargetTable target, ResultColumn column) {
    return targetContents != null && target.counterpart(targetContents, column).isEmpty();
  }

  private UnaryOperator<ResultColumn> counterparts(TargetTable target) {
    return column ->
        Optional.ofNullable(targetContents)
            .flatMap(contents -> target.counterpart(contents, column))
            .orElse(column);
  }

  private TableName name(Connection connection, String field, String name) throws SQLException {
    try {
      return spec.database() == null ? TableName.inVarve(name) : TableName.in(connection, name);
    } catch (SqlError e) {
      throw places.mistake(field, "'" + name + "' is not the name of a table. " + e.detail());
    }
  }

  private static @Nullable ResultTable contentsIfAny(Connection connection, TargetTable target) {
    try {
      return target.name().read(connection);
    } catch (SQLException e) {
      return null; // The step may create it.
    }
  }
}
