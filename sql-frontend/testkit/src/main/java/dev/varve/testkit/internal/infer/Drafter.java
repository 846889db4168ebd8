package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.run.Loader;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.run.StepRun;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link PipelineDraft}: from the description if that names everything, and else by
 * experiments.
 */
final class Drafter {
  private final PipelineSpec spec;
  private final Setting setting;
  private final TableName target;
  private final Places places;
  private final PipelineJob job;

  Drafter(PipelineSpec spec, Setting setting, TableName target) {
    this.spec = spec;
    this.setting = setting;
    this.target = target;
    this.places = spec.places();
    this.job = setting.job();
  }

  PipelineDraft draft() throws SQLException {
    Optional<PipelineDraft> described = described();
    if (described.isPresent()) {
      return described.get();
    }
    List<Setting.Input> inputs = setting.sources();
    Optional<DeletionLog> log =
        inputs.size() == 2 ? DeletionLog.among(inputs, this::fieldsOf) : Optional.empty();
    if (log.isEmpty()) {
      return traced(inputs);
    }
    Supplier<Optional<PipelineDraft>> withLog =
        () -> log.get().addedTo(traced(List.of(log.get().beside())), places);
    if (log.get().isSaidToBeOne()) {
      return withLog.get().orElseGet(() -> traced(inputs));
    }
    try {
      return traced(inputs);
    } catch (NothingArrives | InvalidInput e) {
      try {
        return withLog.get().orElseThrow(() -> e);
      } catch (NothingArrives | InvalidInput other) {
        throw e;
      }
    }
  }

  private Optional<PipelineDraft> described() throws SQLException {
    Setting.Input input = setting.sources().get(0);
    SourceSpec said = input.spec();
    ResultTable contents = contents(input.name());
    if (!spec.target().strict()
        || (spec.step() == null && spec.setup().isFromFiles())
        || !spec.target().derived().isEmpty()
        || setting.sources().size() > 1
        || !namesPlainColumns(said, contents)) {
      return Optional.empty();
    }
    SourceTable source = SourceTable.of(said, input.name(), contents, places);
    StatedColumns stated = new StatedColumns(spec.target(), source.fields(), places);
    Timetable timetable = Timetable.after(job.start()).get(2);
    ResultTable table = new ResultTable(targetColumns(source, stated), List.of());
    Map<ResultColumn, SourceField> copies =
        copies(stated, table, Iterables.concat(source.key(), source.attributes()));
    List<SourceField> unshown =
        source.attributes().stream().filter(one -> !copies.containsValue(one)).toList();
    SourceTable filled =
        without(source, unshown.isEmpty() ? unshown : selfFilling(source, unshown));
    if (!Stream.concat(filled.key().stream(), filled.attributes().stream())
        .allMatch(field -> copies.containsValue(field) || stated.ignores(field))) {
      return Optional.empty();
    }
    if (filled.time() != null && filled.time().kind() == Kind.DATE) {
      timetable = Timetable.after(job.start()).get(1);
    }
    return Optional.of(
        new PipelineDraft(
            List.of(Sources.of(filled)),
            target,
            table.columns(),
            LinkedHashMultimap.create(Multimaps.forMap(copies)),
            copies,
            stated,
            field -> List.of(),
            timetable,
            false));
  }

  /**
   * Whether a description gives a source's key, time and load, all by columns of the usual types.
   */
  private static boolean namesPlainColumns(SourceSpec said, ResultTable table) {
    BiPredicate<@Nullable String, Predicate<Kind>> fits =
        (name, kind) ->
            name == null
                || table
                    .find(name)
                    .map(column -> kind.test(column.kind()))
                    .orElse(!name.contains(":"));
    return said.load() != null
        && !said.key().isEmpty()
        && (said.time() != null || !said.load().isFeed())
        && said.key().stream().allMatch(part -> fits.test(part, kind -> true))
        && fits.test(said.time(), Kind::isInstant)
        && fits.test(said.marker(), Kind.BOOLEAN::equals);
  }

  /**
   * A target such as a snapshot does not exist until the step has run, so this runs it on a change.
   */
  private List<ResultColumn> targetColumns(SourceTable source, StatedColumns stated)
      throws SQLException {
    List<ResultColumn> before = setting.columnsOf(target);
    ResultTable table = new ResultTable(before, List.of());
    DomainFinder finder =
        domains(
            field ->
                before.isEmpty()
                    ? field.type()
                    : stated.counterpart(target, table, field).orElse(field.type()));
    List<Object> cells =
        finder.accepted(job, source).stream().map(domain -> domain.values().get(0)).toList();
    int keySize = source.key().size();
    LocalDateTime time = job.start().plusMinutes(1);
    Change change =
        new Change(
            cells.subList(0, keySize),
            time,
            new ArrayList<>(cells.subList(keySize, cells.size())),
            false);
    try (Loader loader = new Loader(job, Sources.of(source), List.of())) {
      loader.deliver(List.of(change), time);
      Optional<StepFailure> failure = loader.step(new StepRun());
      if (failure.filter(StepFailure::isInTheSql).isPresent()) {
        throw failure.get().asMistake();
      }
      try {
        return target.read(loader.sandbox().connection()).columns();
      } catch (SQLException e) {
        if (failure.isEmpty() && !StepFailure.isRefusal(e)) {
          throw places.mistake("target.table", "After a run of the step: " + e.getMessage());
        }
        return before.isEmpty() ? stated.presumed(source) : before;
      }
    }
  }

  /** Attributes such as a load time or a serial number, which are no part of a change. */
  private List<SourceField> selfFilling(SourceTable source, List<SourceField> candidates)
      throws SQLException {
    SourceTable rest = without(source, candidates);
    try (ScratchDatabase scratch = job.fresh().get()) {
      return new SourceProbe(scratch.connection(), rest, places)
          .selfFilling(
              candidates,
              new DomainFinder(
                      SourceSpec.UNSAID,
                      setting.vocabulary(),
                      SourceField::type,
                      field -> List.of(),
                      places)
                  .all(rest));
    }
  }

  private DomainFinder domains(Function<SourceField, ResultColumn> counterpart) {
    return new DomainFinder(
        setting.sources().get(0).spec(),
        setting.vocabulary(),
        counterpart,
        field -> List.of(),
        places);
  }

  private static SourceTable without(SourceTable source, List<SourceField> fields) {
    return new SourceTable(
        source.name(),
        source.load(),
        source.key(),
        source.attributes().stream().filter(one -> !fields.contains(one)).toList(),
        source.time(),
        source.marker(),
        source.deletesRows(),
        source.stamps());
  }

  private Map<ResultColumn, SourceField> copies(
      StatedColumns stated, ResultTable table, Iterable<SourceField> fields) {
    Map<ResultColumn, SourceField> copies = new LinkedHashMap<>();
    fields.forEach(
        field ->
            stated
                .counterpart(target, table, field)
                .ifPresent(column -> copies.putIfAbsent(column, field)));
    return copies;
  }

  /** Without a column that the step sets, such as a flag for processed rows, which starts unset. */
  private List<SourceField> fieldsOf(Setting.Input input) {
    TableFacts facts = setting.factsOf(input.name());
    return new FieldFinder(setting.uses())
        .fields(input.name(), contents(input.name()).columns()).stream()
            .filter(
                one -> !input.updated().contains(one.column().name()) || !facts.mayBeLeftOut(one))
            .toList();
  }

  private PipelineDraft traced(List<Setting.Input> inputs) {
    Map<Setting.Input, List<SourceField>> fields = Maps.toMap(inputs, this::fieldsOf);
    fields.forEach(
        (input, own) -> {
          if (own.isEmpty()) {
            throw new NothingArrives(
                places.unclear(
                    "source.table", "The load itself sets every column of " + input.name() + "."),
                false);
          }
        });
    List<SourceField> all = fields.values().stream().flatMap(List::stream).toList();
    StatedColumns stated = new StatedColumns(spec.target(), all, places);
    List<Tracer> apart = tracersOfAUnion(fields.values());
    Tracer joint = apart.isEmpty() ? new Tracer(setting, all, target, places) : apart.get(0);
    ResultTable table = new ResultTable(joint.first().columns(), List.of());
    Set<SourceField> pinned = new HashSet<>(copies(stated, table, all).values());
    List<List<SourceTable>> tables = new ArrayList<>();
    SetMultimap<ResultColumn, SourceField> dependencies = LinkedHashMultimap.create();
    Map<SourceField, List<Object>> known = new HashMap<>();
    List<SourceField> shared = List.of();
    for (Setting.Input input : inputs) {
      Tracer tracer = apart.isEmpty() ? joint : apart.get(tables.size());
      SourceReader reader = new SourceReader(setting, input, tracer, pinned, shared, places);
      tables.add(reader.read());
      shared = shared.isEmpty() && apart.isEmpty() ? reader.key() : shared;
      dependencies.putAll(tracer.dependencies());
      requireNonNull(fields.get(input))
          .forEach(field -> known.put(field, tracer.knownValues(field)));
    }
    List<Sources> variants = new ArrayList<>();
    for (int n = 0; n < tables.stream().mapToInt(List::size).max().orElseThrow(); n++) {
      int choice = n;
      variants.add(
          new Sources(
              tables.stream().map(loads -> loads.get(Math.min(choice, loads.size() - 1))).toList(),
              !apart.isEmpty()));
    }
    Sources sources = variants.get(0);
    if (sources.tables().stream().anyMatch(one -> one.key().size() != sources.key().size())) {
      throw places.unclear("source.key", "The sources seem to have different keys.");
    }
    for (SourceTable one : sources.tables()) {
      boolean shows = one.attributes().stream().anyMatch(dependencies::containsValue);
      if (sources.isSeveral() && !one.attributes().isEmpty() && !shows && !one.canDelete()) {
        throw places.unclear(
            "source.table", "No value of " + one.name() + " was seen to reach " + target + ".");
      }
    }
    return new PipelineDraft(
        variants,
        target,
        table.columns(),
        dependencies,
        copies(stated, table, Iterables.concat(sources.key(), sources.attributes())),
        stated,
        field -> known.getOrDefault(field, List.of()),
        joint.lab().timetable(),
        true);
  }

  /** One tracer for each source, if each alone gives the same row; else none. */
  private List<Tracer> tracersOfAUnion(Collection<List<SourceField>> tables) {
    if (tables.size() == 1) {
      return List.of();
    }
    try {
      List<Tracer> tracers =
          tables.stream().map(fields -> new Tracer(setting, fields, target, places)).toList();
      boolean alike =
          tracers.stream()
                  .map(
                      one ->
                          Multimaps.filterValues(
                                  one.dependencies(), field -> !field.kind().isInstant())
                              .keySet())
                  .map(Set::copyOf)
                  .distinct()
                  .count()
              == 1;
      return alike ? tracers : List.of();
    } catch (NothingArrives e) {
      return List.of();
    }
  }

  private ResultTable contents(TableName source) {
    try (ScratchDatabase sandbox = job.fresh().get()) {
      return source.read(sandbox.connection());
    } catch (SQLException e) {
      throw places.mistake("source.table", String.valueOf(e.getMessage()));
    }
  }
}
