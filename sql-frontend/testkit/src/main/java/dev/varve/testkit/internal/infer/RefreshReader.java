package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.run.ExtraChecks;
import dev.varve.testkit.internal.run.ExtraChecks.DataTest;
import dev.varve.testkit.internal.run.Loader;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.SourceTable.Stamp;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.Keeps;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes rigs for a target that is no history, and so must hold what a full refresh gives. That law
 * holds whatever the source's columns mean, so their roles only decide which feeds are tried.
 */
public final class RefreshReader {
  /**
   * The clock moves by this much to show which columns read it, or by the second if rows expire.
   */
  private static final List<Duration> PAUSES =
      List.of(Duration.parse("P1DT1H1M1S"), Duration.ofSeconds(61));

  private static final Set<Input> OF_OLD_KEYS = Set.of(Input.REPLAY, Input.BURSTS, Input.REPEATS);

  private final PipelineSpec spec;
  private final ExtraChecks checks;
  private final List<String> uniqueKey;
  private final List<String> arrivals;
  private final Setting setting;
  private final Setting.Input input;
  private final TableName target;

  private RefreshReader(
      PipelineSpec spec,
      Setting setting,
      ExtraChecks checks,
      List<String> uniqueKey,
      List<String> arrivals) {
    this.spec = spec;
    this.checks = checks;
    this.uniqueKey = uniqueKey;
    this.arrivals = arrivals;
    this.setting = setting;
    this.input = setting.sources().get(0);
    this.target = setting.targets().get(0).name();
  }

  /**
   * The rigs for each source in turn, while the others keep a few fixed rows. Those whose times the
   * SQL compares come first.
   *
   * @param uniqueKey the columns in which the target's rows are meant to differ, if any
   * @param arrivals the columns of sources that say when a row was loaded
   */
  public static List<Rig> read(
      PipelineSpec spec, ExtraChecks checks, List<String> uniqueKey, List<String> arrivals) {
    Setting all = new SettingFinder(spec).settings().get(0).get();
    List<Setting.Input> sources = new ArrayList<>(all.sources());
    sources.sort(Comparator.comparing(one -> !comparesTimes(all, one)));
    List<Rig> rigs = new ArrayList<>();
    for (Setting.Input source : sources) {
      Setting setting = sources.size() == 1 ? all : withOnly(source, spec);
      try {
        rigs.addAll(new RefreshReader(spec, setting, checks, uniqueKey, arrivals).rigs());
      } catch (SQLException e) {
        throw new InvalidInput(String.valueOf(e.getMessage()), e);
      }
    }
    return rigs;
  }

  private static boolean comparesTimes(Setting setting, Setting.Input source) {
    return fields(setting, source).stream()
        .anyMatch(field -> field.kind().isInstant() && setting.uses().of(field.path()).isRanged());
  }

  private static Setting withOnly(Setting.Input source, PipelineSpec spec) {
    SourceSpec named = source.spec().withTable(source.name().toString());
    return new SettingFinder(spec.withTables(List.of(named), spec.target()))
        .settings()
        .get(0)
        .get();
  }

  /**
   * A rig in which rows are added to the source. If it may hold only one row for a key, each has a
   * new key. If the target has that key too, rows change in place in a second rig.
   */
  private List<Rig> rigs() throws SQLException {
    SourceTable source = source();
    Load stated = input.spec().load();
    if (stated != null && stated != Load.APPEND) {
      return List.of(rig(source.withLoad(stated, stated.isSnapshot())));
    }
    Rig appending = rig(source);
    boolean breaksTarget;
    boolean breaksSource;
    try (Loader loader = withTwoRowsOfAKey(appending)) {
      Connection connection = loader.sandbox().connection();
      boolean isBuilt = !Observed.afterStep(setting.job(), loader.sandbox(), target).isEmpty();
      breaksTarget =
          isBuilt
              && !uniqueKey.isEmpty()
              && !ResultTable.query(connection, duplicates(target, uniqueKey)).rows().isEmpty();
      breaksSource = isBuilt && ExtraChecks.firstBroken(checks.premises(), connection).isPresent();
    }
    if (!breaksTarget && !breaksSource) {
      return List.of(appending);
    }
    boolean sharesKey =
        breaksTarget || source.key().stream().allMatch(one -> isAmong(one, uniqueKey));
    return stated == null && sharesKey
        ? List.of(withNewKeysOnly(appending), rig(source.withLoad(Load.UPSERT, false)))
        : List.of(withNewKeysOnly(appending));
  }

  private static List<SourceField> fields(Setting setting, Setting.Input input) {
    try (ScratchDatabase sandbox = setting.job().fresh().get()) {
      return new FieldFinder(setting.uses())
          .fields(input.name(), Observed.in(sandbox, input.name()).columns());
    }
  }

  private SourceTable source() {
    List<SourceField> free = new ArrayList<>(fields(setting, input));
    FieldNames names = new FieldNames(List.copyOf(free), spec.places());
    Map<SourceField, Stamp> stamps = new LinkedHashMap<>();
    SourceField time;
    if (input.spec().time() != null) {
      time = names.find("source.time", input.spec().time());
    } else {
      free.stream()
          .filter(one -> one.kind().isInstant() && isArrival(one, free))
          .forEach(one -> stamps.put(one, Stamp.ARRIVAL));
      time =
          free.stream()
              .filter(one -> one.kind().isInstant() && !stamps.containsKey(one))
              .max(
                  Comparator.comparing(this::isRanged)
                      .thenComparing(one -> setting.uses().of(one.path()).orderings()))
              .orElse(null);
      if (free.stream().noneMatch(one -> one.kind().isInstant() && isRanged(one))) {
        free.stream()
            .filter(one -> one.kind() == Kind.NUMBER && isRanged(one))
            .findFirst()
            .ifPresent(one -> stamps.put(one, Stamp.SERIAL));
      }
    }
    free.remove(time);
    free.removeAll(stamps.keySet());
    List<SourceField> key =
        input.spec().key().isEmpty()
            ? key(free)
            : input.spec().key().stream().map(part -> names.find("source.key", part)).toList();
    free.removeAll(key);
    stamps.keySet().removeAll(key);
    return new SourceTable(
        input.name(),
        Load.APPEND,
        key,
        free,
        time == null || time.kind().isInstant() ? time : time.asSeconds(),
        null,
        false,
        stamps);
  }

  /** The primary key, or the target's unique key, or a column that the SQL groups or joins by. */
  private List<SourceField> key(List<SourceField> fields) {
    TableFacts facts = setting.factsOf(input.name());
    List<SourceField> plain = fields.stream().filter(one -> !one.kind().isInstant()).toList();
    return Stream.of(
            plain.stream().filter(facts::isInPrimaryKey),
            plain.stream().filter(one -> isAmong(one, uniqueKey)),
            plain.stream().filter(one -> !setting.uses().of(one.path()).partitions().isEmpty()),
            plain.stream().filter(one -> setting.uses().of(one.path()).equations() > 0).limit(1),
            plain.stream().limit(1))
        .map(Stream::toList)
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElseThrow(
            () ->
                spec.places()
                    .unclear("source.key", input.name() + " has no column that could be its key."));
  }

  /** A time that is compared by size, while another puts the rows in order, is a load's. */
  private boolean isArrival(SourceField time, List<SourceField> fields) {
    return isAmong(time, arrivals)
        || NameHints.saysLoaded(time.name())
        || (isRanged(time)
            && setting.uses().of(time.path()).orderings() == 0
            && fields.stream()
                .anyMatch(
                    one ->
                        one.kind().isInstant() && setting.uses().of(one.path()).orderings() > 0));
  }

  private boolean isRanged(SourceField field) {
    return setting.uses().of(field.path()).isRanged();
  }

  private static boolean isAmong(SourceField field, List<String> names) {
    return names.stream().anyMatch(field.label()::equalsIgnoreCase);
  }

  private Rig rig(SourceTable source) throws SQLException {
    PipelineJob job = setting.job();
    Sources sources = Sources.of(source);
    RuleMaker maker =
        new RuleMaker(job, setting.facts(), sources, input.spec().maxLateness(), spec.places());
    DomainFinder finder =
        new DomainFinder(
            input.spec(), setting.vocabulary(), SourceField::type, this::known, spec.places());
    FeedRules rules = maker.rules(List.of(finder.accepted(job, source)));
    Set<Input> possible = maker.possible(rules);
    List<String> notes = new ArrayList<>(setting.notes());
    source
        .stamps()
        .forEach(
            (field, stamp) ->
                notes.add(
                    field.label()
                        + (stamp == Stamp.SERIAL
                            ? " numbers the rows as they arrive"
                            : " is when a row arrives, unless --time names it")));
    if (!setting.lookups().isEmpty()) {
      notes.add(
          setting.lookups().stream()
              .map(TableName::toString)
              .collect(joining(", ", "only looked up, with fixed rows: ", "")));
    }
    return new Rig(
            job,
            sources,
            table(sources, rules),
            rules.withInputs(maker.chosen(spec.inputs(), possible)),
            List.of(),
            possible,
            spec.places(),
            notes)
        .withChecks(checks);
  }

  /** The constants that the SQL compares a field with come first, as a filter may need one. */
  private List<Object> known(SourceField field) {
    return field.kind() != Kind.TEXT
        ? List.of()
        : setting.uses().of(field.path()).constants().stream()
            .flatMap(one -> field.kind().cell(one).stream())
            .toList();
  }

  /** Every column is judged, except those in which two full refreshes of the same rows differ. */
  private TargetTable table(Sources sources, FeedRules rules) throws SQLException {
    try (Loader loader = loaded(sources, rules)) {
      Observed first = Observed.in(loader.sandbox(), target);
      List<ResultColumn> unjudged = List.of();
      for (Duration pause : PAUSES) {
        try (ScratchDatabase fork = loader.sandbox().fork()) {
          fork.moveClock(fork.now().plus(pause), false);
          Observed again = refreshed(fork);
          if (again.rows().size() == first.rows().size()) {
            unjudged =
                first.columns().stream()
                    .filter(one -> !first.select(List.of(one)).equals(again.select(List.of(one))))
                    .toList();
            break;
          }
        }
      }
      List<Shown> key = new ArrayList<>();
      List<Shown> values = new ArrayList<>();
      for (ResultColumn column : first.columns()) {
        if (!unjudged.contains(column)) {
          boolean identifies =
              uniqueKey.isEmpty() || uniqueKey.stream().anyMatch(column.name()::equalsIgnoreCase);
          (identifies ? key : values)
              .add(new Shown(column, sources.first().fields(), false, Keeps.HISTORY));
        }
      }
      return new TargetTable(target, key, values, null, null, List.of(), unjudged);
    }
  }

  /** A database in which one change has reached the target. */
  private Loader loaded(Sources sources, FeedRules rules) throws SQLException {
    Change plain = new FeedGenerator(rules).plainChange();
    Optional<StepFailure> failure = Optional.empty();
    for (Change change : variations(plain, rules)) {
      // A model may wait for the end of a day.
      for (Duration wait : List.of(Duration.ofSeconds(1), Duration.ofDays(1))) {
        Loader loader = new Loader(setting.job(), sources, List.of());
        loader.deliver(List.of(change), change.time().plus(wait));
        Observed seen = Observed.afterStep(setting.job(), loader.sandbox(), target);
        if (!seen.isEmpty()) {
          return loader;
        }
        failure = failure.or(seen::failure);
        loader.close();
      }
    }
    throw failure
        .map(StepFailure::asMistake)
        .orElseGet(
            () ->
                spec.places()
                    .unclear(
                        "source.table",
                        "No row that was put into %s reached %s.".formatted(input.name(), target)));
  }

  /** A change, and then with each attribute's second value, and with NULL, in turn. */
  private static List<Change> variations(Change plain, FeedRules rules) {
    List<Change> changes = new ArrayList<>(List.of(plain));
    for (int i = 0; i < plain.values().size(); i++) {
      for (Object other :
          Arrays.asList(Iterables.get(rules.attributes().get(i).values(), 1, null), null)) {
        List<@Nullable Object> values = new ArrayList<>(plain.values());
        values.set(i, other);
        changes.add(new Change(plain.key(), plain.time(), values, false));
      }
    }
    return changes;
  }

  private Observed refreshed(ScratchDatabase database) throws SQLException {
    requireNonNull(checks.reset()).run(database.connection());
    return Observed.afterStep(setting.job(), database, target);
  }

  private static Loader withTwoRowsOfAKey(Rig rig) throws SQLException {
    Change plain = new FeedGenerator(rig.rules()).plainChange();
    List<@Nullable Object> others = new ArrayList<>();
    rig.rules().attributes().forEach(one -> others.add(one.values().get(1 % one.values().size())));
    Change next =
        new Change(plain.key(), plain.time().plus(rig.rules().times().tick()), others, false);
    Loader loader = rig.loader();
    loader.deliver(List.of(plain, next), next.time().plusSeconds(1));
    return loader;
  }

  private Rig withNewKeysOnly(Rig rig) {
    SourceTable source = rig.sources().first();
    List<DataTest> premises = new ArrayList<>(checks.premises());
    premises.add(
        new DataTest(
            "one row for each key", duplicates(source.name(), SourceField.labels(source.key()))));
    return rig.withRules(
            rig.rules()
                .withInputs(Sets.difference(rig.rules().inputs(), OF_OLD_KEYS))
                .withNewKeysOnly())
        .withChecks(new ExtraChecks(checks.reset(), premises, checks.tests()))
        .noting(List.of("each row of " + source.name() + " has a new key"));
  }

  private static String duplicates(TableName table, List<String> key) {
    return "SELECT 1 FROM %s GROUP BY %s HAVING COUNT(*) > 1"
        .formatted(table, String.join(", ", key));
  }
}
