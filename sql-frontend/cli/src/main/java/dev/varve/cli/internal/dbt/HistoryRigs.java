package dev.varve.cli.internal.dbt;

import com.google.common.collect.Comparators;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.description.TargetSpec;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.infer.PipelineReader;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.judge.Trial;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.ExtraChecks;
import dev.varve.testkit.internal.run.ExtraChecks.DataTest;
import dev.varve.testkit.internal.run.PipelineRun;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.SourceTable.Stamp;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.StepRun;
import dev.varve.testkit.internal.script.InvalidInput;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a model as a history, under each load that the project leaves open for its source. */
final class HistoryRigs {
  /** A snapshot sees only the state of a log at each run, and is not meant to see these. */
  private static final List<Input> BETWEEN_RUNS = List.of(Input.LATE, Input.REPLAY, Input.BURSTS);

  private static final Pattern CREATED = Pattern.compile("(?i)creat|insert");
  private static final Pattern UPDATED = Pattern.compile("(?i)updat|modif|chang");

  private final Supplier<PipelineSpec> spec;
  private final InputTables inputs;
  private final ExtraChecks tests;

  /**
   * @param spec the model, with the input tables as they are at that moment
   */
  HistoryRigs(Supplier<PipelineSpec> spec, InputTables inputs, ExtraChecks tests) {
    this.spec = spec;
    this.inputs = inputs;
    this.tests = tests;
  }

  /** None if the model keeps no versions. */
  List<Rig> ofModel() {
    Rig rig = read(spec.get());
    if (!keepsVersions(rig)) {
      return List.of();
    }
    if (rig.sources().first().load() == Load.REPLACE && failsOnUpdate(rig)) {
      // A full refresh needs the old rows, so only a model that works without them suggests
      // otherwise.
      rig =
          (inputs.hasKeys()
                  ? under(Load.UPSERT, List.of(Input.DELETES))
                  : under(Load.APPEND, List.of()))
              .orElse(rig);
    }
    return List.of(fittingTheTests(rig));
  }

  /**
   * The source holds current rows. If the SQL picks one of a key's rows, it may be a log too.
   *
   * @param key empty unless the one source has these columns
   * @param isTimeStated whether the user has named the source's time
   */
  List<Rig> ofSnapshot(List<String> key, boolean isTimeStated) {
    if (key.isEmpty()) {
      return List.of(fittingTheTests(read(spec.get())));
    }
    Optional<Rig> log =
        under(Load.APPEND, BETWEEN_RUNS)
            .filter(HistoryRigs::picksOneRow)
            .map(HistoryRigs::atThePaceOfRuns);
    inputs.declareKey(inputs.changing().get(0).relation().orElseThrow().toString(), key);
    Rig current = fittingTheTests(read(spec.get()));
    if (!isTimeStated && takesCreationForUpdate(current.sources().first())) {
      return List.of(withFixedTime(current));
    }
    return log.map(one -> List.of(current, one)).orElse(List.of(current));
  }

  /**
   * A custom materialization is handed rows, and cannot know whether the old ones are among them.
   * If it keeps a version whose row has left the source, it is tried on such a source too.
   */
  List<Rig> ofMaterialization() {
    Rig rig = fittingTheTests(read(spec.get()));
    if (rig.sources().first().load() != Load.APPEND) {
      return List.of(rig);
    }
    return under(Load.REPLACE, List.of())
        .filter(replacing -> !failsOnUpdate(replacing))
        .map(replacing -> List.of(replacing, rig))
        .orElse(List.of(rig));
  }

  /** The same description, with this load wherever it names none. */
  static PipelineSpec loadedBy(Load load, PipelineSpec spec) {
    SourceSpec loaded = new SourceSpec(null, List.of(), null, null, load, null, Map.of());
    return spec.withTables(
        spec.sources().stream().map(one -> one.orElse(loaded)).toList(), spec.target());
  }

  private Rig read(PipelineSpec described) {
    return PipelineReader.read(described).withChecks(tests);
  }

  /** Empty if the user named a load, or the model cannot be read so. */
  private Optional<Rig> under(Load load, List<Input> without) {
    PipelineSpec said = spec.get();
    if (said.sources().stream().anyMatch(source -> source.load() != null)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          read(loadedBy(load, said).withInputs(said.inputs().adjusted(List.of(), without))));
    } catch (InvalidInput e) {
      return Optional.empty();
    }
  }

  /** If a test rules out a second row of a key, the source holds current rows. */
  private Rig fittingTheTests(Rig rig) {
    if (ruledOut(rig).isEmpty()) {
      return rig;
    }
    SourceTable source = rig.sources().first();
    inputs.declareKey(source.name().toString(), SourceField.labels(source.key()));
    Rig keyed = read(spec.get());
    Optional<DataTest> test = ruledOut(keyed);
    if (test.isPresent()) {
      throw keyed
          .places()
          .unclear(
              "source.load",
              "The data test " + test.get().name() + " rules out any change of a key.");
    }
    return keyed;
  }

  /**
   * With no end column, a history takes a change but not a repeat, and has rows for each key. A log
   * takes a repeat too, and a total has one row for several keys.
   */
  private static boolean keepsVersions(Rig rig) {
    TargetSpec.Validity validity = rig.target().validity();
    if (validity == null || validity.to() != null) {
      return validity != null;
    }
    FeedGenerator generator = new FeedGenerator(rig.rules());
    Change plain = generator.plainChange();
    List<Change> keys =
        generator.distinctKeys(2).stream()
            .map(key -> new Change(key, plain.time(), plain.values(), false))
            .toList();
    return rowsAfter(rig, twoChanges(rig, 0)) == 1
        && rowsAfter(rig, twoChanges(rig, 1)) == 2
        && rowsAfter(rig, new Feed(List.of(keys))) == keys.size();
  }

  private static boolean picksOneRow(Rig rig) {
    return rowsAfter(rig, new Feed(List.of(twoChanges(rig, 1).changes()))) == 1;
  }

  /** No experiment tells a time of creation from one of update, so the names decide. */
  private static boolean takesCreationForUpdate(SourceTable source) {
    SourceField time = source.time();
    return time != null
        && CREATED.matcher(time.name()).find()
        && source.fields().stream()
            .anyMatch(one -> one.kind().isInstant() && UPDATED.matcher(one.name()).find());
  }

  /** The same rig, in which a row keeps its first time when it is updated. */
  private static Rig withFixedTime(Rig rig) {
    SourceTable old = rig.sources().first();
    Map<SourceField, Stamp> stamps = new LinkedHashMap<>(old.stamps());
    stamps.put(old.time(), Stamp.CREATION);
    SourceTable source =
        new SourceTable(
            old.name(),
            old.load(),
            old.key(),
            old.attributes(),
            null,
            old.marker(),
            old.deletesRows(),
            stamps);
    return new Rig(
            rig.job(),
            Sources.of(source),
            rig.target(),
            rig.rules(),
            rig.anchor(),
            rig.possible(),
            rig.places(),
            rig.notes())
        .withChecks(rig.checks())
        .noting(List.of("if an update moves that time after all, name it with --time"));
  }

  /** Changes that different runs see are no closer than those runs. */
  private static Rig atThePaceOfRuns(Rig rig) {
    FeedRules.Times times = rig.rules().times();
    Duration tick = Comparators.max(times.tick(), PipelineRun.SLOT);
    return rig.withRules(
        rig.rules()
            .withTimes(
                new FeedRules.Times(
                    times.origin(),
                    times.horizon(),
                    tick,
                    times.maxLateness(),
                    times.longestGap(),
                    times.landmarks())));
  }

  private static boolean failsOnUpdate(Rig rig) {
    return Trial.of(
            new Oracle(rig.withChecks(ExtraChecks.NONE)), twoChanges(rig, 1), Disturbance.NONE)
        .failure()
        .isPresent();
  }

  /** The test upstream of the model that an ordinary update breaks. */
  private Optional<DataTest> ruledOut(Rig rig) {
    if (tests.premises().isEmpty()) {
      return Optional.empty();
    }
    try (PipelineRun run = after(rig, twoChanges(rig, 1))) {
      return run.firstBroken(tests.premises());
    } catch (SQLException e) {
      return Optional.empty(); // A trial will show the error.
    }
  }

  private static long rowsAfter(Rig rig, Feed feed) {
    try (PipelineRun run = after(rig, feed)) {
      return run.targetRows().stream()
          .filter(row -> !rig.rules().reservedKeys().contains(row.key()))
          .count();
    } catch (SQLException e) {
      return 0; // The target was never built.
    }
  }

  /** A key gets its first values, and a day later its n-th. */
  private static Feed twoChanges(Rig rig, int n) {
    Change first = new FeedGenerator(rig.rules()).plainChange();
    List<@Nullable Object> values = new ArrayList<>();
    rig.rules().attributes().forEach(one -> values.add(one.values().get(n % one.values().size())));
    Change second = new Change(first.key(), first.time().plusDays(1), values, false);
    return new Feed(List.of(List.of(first), List.of(second)));
  }

  private static PipelineRun after(Rig rig, Feed feed) throws SQLException {
    PipelineRun run = new PipelineRun(rig);
    for (List<Change> batch : feed.batches()) {
      if (run.deliver(batch)) {
        run.step(new StepRun());
      }
    }
    return run;
  }
}
