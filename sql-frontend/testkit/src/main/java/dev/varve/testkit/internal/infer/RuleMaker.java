package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.generate.Domain;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.generate.FeedRules.Times;
import dev.varve.testkit.internal.generate.Vocabulary;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.PipelineRun;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which feeds are fair to some sources: the inputs that apply, and the times. */
public final class RuleMaker {
  private static final Duration LONGEST_FEED = Duration.ofDays(3650);
  private static final Duration DAY = Duration.ofDays(1);
  private static final Set<Input> UNUSUAL =
      Sets.immutableEnumSet(Input.CORRECTIONS, Input.MARKERS, Input.NULL_KEYS, Input.REINSERTS);

  /** How long a feed may last if schedules stay live, since each that falls due then runs. */
  private static final Duration LIVE_SCHEDULES_SPAN = Duration.ofDays(7);

  private final PipelineJob job;
  private final Function<TableName, TableFacts> facts;
  private final Sources sources;
  private final @Nullable Duration maxLateness;
  private final Places places;

  RuleMaker(
      PipelineJob job,
      Function<TableName, TableFacts> facts,
      Sources sources,
      @Nullable Duration maxLateness,
      Places places) {
    this.job = job;
    this.facts = facts;
    this.sources = sources;
    this.maxLateness = maxLateness;
    this.places = places;
  }

  /** The rules for a source that a script creates, when no target is known. */
  public static FeedRules of(SqlScript setup, SourceSpec spec, @Nullable Set<Input> inputs) {
    ScratchDatabase template = ScratchDatabase.open(null);
    template.prepare(setup);
    PipelineJob job =
        PipelineJob.of(setup, Step.of(SqlScript.EMPTY), template::fork, template.now(), true);
    try {
      TableName name = TableName.inVarve(requireNonNull(spec.table()));
      SourceTable source =
          SourceTable.of(spec, name, name.read(template.connection()), Places.NONE);
      RuleMaker maker =
          new RuleMaker(
              job, TableFacts.of(job), Sources.of(source), spec.maxLateness(), Places.NONE);
      DomainFinder finder =
          new DomainFinder(
              spec,
              Vocabulary.of(setup.text()),
              SourceField::type,
              field -> List.of(),
              Places.NONE);
      FeedRules rules = maker.rules(List.of(finder.accepted(job, source)));
      return rules.withInputs(
          maker.chosen(new PipelineSpec.Inputs(inputs, Set.of(), Set.of()), maker.possible(rules)));
    } catch (SQLException | SqlError e) {
      throw Places.NONE.mistake("source.table", String.valueOf(e.getMessage()));
    }
  }

  /** Rules that allow no input yet, given the domains of each source's key and attributes. */
  FeedRules rules(List<List<Domain>> domains) throws SQLException {
    int keySize = sources.key().size();
    List<Domain> key = new ArrayList<>(domains.get(0).subList(0, keySize));
    List<Domain> attributes = new ArrayList<>();
    List<FeedRules.Part> parts = new ArrayList<>();
    for (SourceTable table : sources.tables()) {
      List<Domain> own = domains.get(parts.size());
      int first = attributes.size();
      attributes.addAll(own.subList(keySize, own.size()));
      parts.add(
          new FeedRules.Part(
              table.name().toString(),
              first,
              attributes.size(),
              table.canDelete(),
              table.isLogOfDeletions()));
    }
    if (sources.isSeveral()) {
      key.add(Domain.of(parts.stream().<Object>map(FeedRules.Part::name).toList()));
    }
    return new FeedRules(
        key,
        attributes,
        IntStream.range(0, attributes.size()).boxed().toList(),
        Set.of(),
        new FeedRules.Shape(
            parts, sources.isClocked(), sources.isUnion(), false, seesArrival(), false, false),
        times(),
        Set.of());
  }

  /** The rules, fitted to what a target can tell apart. */
  FeedRules fitted(FeedRules rules, TargetTable target, Set<ZoneId> zones) {
    Times times = rules.times();
    Validity validity = target.validity();
    Duration tick = times.tick();
    for (ResultColumn column : target.columns()) {
      if (column.kind().isInstant()
          && column.kind() != Kind.DATE
          && target.values().stream().noneMatch(one -> one.column().equals(column))) {
        tick = Comparators.max(tick, column.tick());
      }
    }
    if (validity != null && validity.endsBefore().compareTo(DAY) < 0) {
      tick = Comparators.max(tick, validity.endsBefore());
    }
    times =
        new Times(
            times.origin(),
            times.horizon(),
            tick,
            maxLateness,
            times.longestGap(),
            landmarks(times, zones));
    if (validity != null && validity.openEnd() != null) {
      if (validity.openEnd().isBefore(times.origin().plusYears(1))) {
        throw places.mistake(
            "target.open_end",
            "This must lie at least a year after the clock's start, "
                + times.origin().toLocalDate()
                + ".");
      }
      times = times.endingBy(validity.openEnd());
    }
    List<SourceField> attributes = sources.attributes();
    FeedRules.Shape shape = rules.shape();
    return new FeedRules(
        rules.key(),
        rules.attributes(),
        IntStream.range(0, attributes.size())
            .filter(
                i ->
                    target.values().stream()
                        .anyMatch(one -> one.fields().contains(attributes.get(i))))
            .boxed()
            .toList(),
        rules.inputs(),
        new FeedRules.Shape(
            shape.parts(),
            shape.clocked(),
            shape.isUnion(),
            validity != null && validity.daily() && tick.compareTo(DAY) < 0,
            shape.seesArrival(),
            shape.newKeysOnly(),
            shape.lastWins()),
        times,
        rules.reservedKeys());
  }

  /** The inputs that can happen to feeds of these rules. */
  Set<Input> possible(FeedRules rules) {
    Set<Input> inputs = EnumSet.allOf(Input.class);
    inputs.removeIf(input -> obstacle(input, rules).isPresent());
    return inputs;
  }

  /** The inputs that were asked for, or else all that apply and are usual. */
  Set<Input> chosen(PipelineSpec.Inputs asked, Set<Input> possible) {
    Set<Input> inputs = EnumSet.noneOf(Input.class);
    inputs.addAll(requireNonNullElse(asked.listed(), Sets.difference(possible, UNUSUAL)));
    inputs.addAll(asked.with());
    inputs.removeAll(asked.without());
    // Changes of one day are fair unless they are ruled out, since most descriptions have no grain.
    inputs.removeIf(
        input -> !possible.contains(input) && (input == Input.SAME_DAY || input == Input.NULLS));
    for (Input input : Sets.difference(inputs, possible)) {
      throw places.mistake("inputs", input + " " + obstacle(input, null).orElseThrow());
    }
    return inputs;
  }

  /** Why an input cannot happen. */
  private Optional<String> obstacle(Input input, @Nullable FeedRules rules) {
    Optional<String> clocked =
        sources.tables().stream()
            .filter(SourceTable::isClocked)
            .findFirst()
            .map(
                table ->
                    "cannot happen with load: %s%s, where each change happens at the clock's time."
                        .formatted(
                            table.load(), table.load().isFeed() ? " and no source.time" : ""));
    return switch (input) {
      case LATE, REPLAY, BURSTS, CORRECTIONS -> clocked;
      case DELETES ->
          when(
              sources.tables().stream().noneMatch(SourceTable::canDelete),
              "needs source.deleted, or load: upsert.");
      case SAME_DAY ->
          when(rules == null || !rules.shape().daily(), "needs a target with a grain of a day.");
      case NULLS ->
          when(
              rules == null || rules.attributes().stream().noneMatch(Domain::nullable),
              "needs an attribute that may be NULL.");
      case REINSERTS ->
          when(
              sources.tables().stream().noneMatch(one -> one.load() == Load.UPSERT),
              "needs load: upsert.");
      case RETRY, TIES -> when(!job.isOnVarve(), "can be tried only on Varve.");
      case REPEATS, MARKERS, RERUN, NULL_KEYS -> Optional.empty();
    };
  }

  private static Optional<String> when(boolean holds, String text) {
    return holds ? Optional.of(text) : Optional.empty();
  }

  /** Whether a source has a column that numbers its rows as they arrive. */
  private boolean seesArrival() {
    return sources.tables().stream()
        .anyMatch(
            table ->
                table.stamps().containsValue(SourceTable.Stamp.SERIAL)
                    || table.stamps().containsValue(SourceTable.Stamp.SUCCESSIVE_ARRIVAL)
                    || facts.apply(table.name()).numbersItsRows());
  }

  /** Times from the first midnight at or after the clock's start and every time in the sources. */
  private Times times() throws SQLException {
    if (maxLateness != null && sources.isClocked()) {
      throw places.mistake(
          "source.max_lateness",
          "No change is ever late with load: " + sources.first().load() + ".");
    }
    if (maxLateness != null
        && (maxLateness.isNegative() || maxLateness.compareTo(LONGEST_FEED.dividedBy(2)) > 0)) {
      throw places.mistake("source.max_lateness", "This must lie between zero and five years.");
    }
    LocalDateTime start = job.start();
    Duration tick = sources.isClocked() ? PipelineRun.SLOT : Duration.ZERO;
    try (ScratchDatabase sandbox = job.fresh().get()) {
      for (SourceTable table : sources.tables()) {
        SourceField time = table.time();
        if (time != null) {
          tick = Comparators.max(tick, time.tick());
          for (List<@Nullable Object> row :
              table.name().read(sandbox.connection()).select(List.of(time.column())).rows()) {
            if (Kind.TIMESTAMP.cellIfAny(row.get(0)) instanceof LocalDateTime seeded) {
              start = Comparators.max(start, seeded);
            }
          }
        }
      }
    }
    LocalDateTime origin = start.minusNanos(1).truncatedTo(ChronoUnit.DAYS).plusDays(1);
    Times times =
        new Times(
            origin,
            origin.plus(LONGEST_FEED),
            tick,
            maxLateness,
            LONGEST_FEED.dividedBy(2),
            List.of());
    return job.movesClock() && tick.toDays() == 0
        ? times.endingBy(origin.plus(LIVE_SCHEDULES_SPAN))
        : times;
  }

  /**
   * The next two changes of each zone's clocks, if a source's times are instants that can meet
   * them.
   */
  private List<LocalDateTime> landmarks(Times times, Set<ZoneId> zones) {
    List<LocalDateTime> landmarks = new ArrayList<>();
    SourceField time = sources.first().time();
    if (time != null
        && time.kind() == Kind.ZONED_TIMESTAMP
        && !sources.isClocked()
        && !job.movesClock()) {
      for (ZoneId zone : zones) {
        Stream.iterate(
                zone.getRules().nextTransition(times.origin().toInstant(ZoneOffset.UTC)),
                Objects::nonNull,
                last -> zone.getRules().nextTransition(last.getInstant()))
            .limit(2)
            .forEach(
                change ->
                    landmarks.add(LocalDateTime.ofInstant(change.getInstant(), ZoneOffset.UTC)));
      }
    }
    return landmarks;
  }
}
