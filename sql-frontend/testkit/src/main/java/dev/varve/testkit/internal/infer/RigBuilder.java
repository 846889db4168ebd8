package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.generate.Domain;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.PipelineRun;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.run.StepRun;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.Keeps;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Completes a {@link PipelineDraft} under one choice of load. */
final class RigBuilder {
  /** How long Time Travel and an unread stream last, by default. */
  private static final List<Duration> RETENTIONS = List.of(Duration.ofDays(1), Duration.ofDays(14));

  private final PipelineSpec spec;
  private final Setting setting;
  private final PipelineDraft draft;
  private final Sources sources;
  private final PipelineJob job;
  private final List<String> notes;

  RigBuilder(PipelineSpec spec, Setting setting, PipelineDraft draft, Sources sources) {
    this.spec = spec;
    this.setting = setting;
    this.draft = draft;
    this.sources = sources;
    this.job = setting.job();
    this.notes = new ArrayList<>(setting.notes());
  }

  Rig build() throws SQLException {
    RuleMaker maker =
        new RuleMaker(
            job,
            setting.facts(),
            sources,
            setting.sources().get(0).spec().maxLateness(),
            spec.places());
    List<List<Domain>> domains = new ArrayList<>();
    for (SourceTable table : sources.tables()) {
      SourceSpec said = setting.specOf(table.name());
      domains.add(
          new DomainFinder(
                  said, setting.vocabulary(), draft::counterpart, draft.known(), spec.places())
              .accepted(job, table));
    }
    FeedRules rules = maker.rules(domains);
    List<Shown> key = keyColumns();
    if (draft.isTraced()) {
      KeySweep sweep =
          new KeySweep(
              new Rehearsal(job, sources, draft, key, rules), key, draft.copies().keySet());
      key = sweep.columns();
      rules = rules.withDomains(sweep.domains(), rules.attributes());
      notes.addAll(sweep.notes());
    }
    Rehearsal rehearsal = new Rehearsal(job, sources, draft, key, rules);
    TargetReader reader = new TargetReader(setting, draft, spec, rehearsal, key);
    TargetTable target = reader.read(zones());
    notes.addAll(reader.notes(target));
    rules =
        maker.fitted(
            draft.isTraced() ? pruned(rehearsal.rules(), reader.sweep()) : rehearsal.rules(),
            target,
            zones());
    Set<Input> possible = maker.possible(rules);
    List<SourceTable> logs = sources.tables().stream().filter(this::isTimelessLog).toList();
    if (!logs.isEmpty()) {
      possible.add(Input.BURSTS);
      boolean lastWins = logs.stream().allMatch(this::isOrderedByArrival);
      rules = lastWins ? rules.withLastWinning() : rules;
      notes.add("of a key's rows in one batch, " + (lastWins ? "the last wins" : "any may win"));
    }
    if (sources.tables().stream().allMatch(this::mayGetASnapshotTwice)) {
      possible.add(Input.REPLAY);
    }
    if ((target.periods() != null || target.closesRows()) && keepsRepeats(rehearsal)) {
      notes.add("a change that repeats a key's values starts a new version");
    }
    if (!setting.lookups().isEmpty()) {
      notes.add(
          setting.lookups().stream()
              .map(TableName::toString)
              .collect(joining(", ", "only looked up, with fixed rows: ", "")));
    }
    Set<Input> chosen = maker.chosen(spec.inputs(), possible);
    boolean isOpen =
        spec.inputs().leaveOpen(Input.CORRECTIONS)
            && setting.sources().get(0).spec().time() == null;
    if (possible.contains(Input.CORRECTIONS)
        && (isOpen || chosen.contains(Input.CORRECTIONS))
        && keepsFirstTime(rehearsal, target)) {
      chosen.add(Input.CORRECTIONS);
      notes.add(
          "the target keeps a key's first %s, so its changes may share one"
              .formatted(requireNonNull(sources.first().time()).label()));
    }
    Rig rig =
        new Rig(
            job,
            sources,
            target,
            rules.withInputs(chosen),
            rehearsal.anchor(),
            possible,
            spec.places(),
            notes);
    return withinRetention(rig.doubting(doubts(rig)));
  }

  private List<Doubt> doubts(Rig rig) {
    List<Doubt> doubts = new ArrayList<>(setting.doubts());
    doubts.addAll(spec.doubts());
    for (SourceTable source : sources.tables()) {
      doubts.addAll(SourceDoubts.about(source, setting.specOf(source.name()), spec.places()));
    }
    doubts.addAll(TargetDoubts.about(rig, setting, draft.stated()));
    return doubts;
  }

  /** A primary key promises that no row is there twice. */
  private boolean mayGetASnapshotTwice(SourceTable table) {
    return table.load() == Load.DATED_SNAPSHOTS
        && job.isForkable()
        && table.key().stream().noneMatch(setting.factsOf(table.name())::isInPrimaryKey);
  }

  /** A stream gathers all rows since the last run, however many of them a key has. */
  private boolean isTimelessLog(SourceTable table) {
    return table.load() == Load.APPEND
        && table.time() == null
        && setting.sources().stream()
            .anyMatch(one -> one.name().equals(table.name()) && one.streamed());
  }

  /** Whether the SQL orders by a number that grows with each row of a source. */
  private boolean isOrderedByArrival(SourceTable table) {
    List<ResultColumn> columns;
    try (ScratchDatabase sandbox = job.fresh().get()) {
      columns = table.name().read(sandbox.connection()).columns();
    } catch (SQLException e) {
      return false; // The step creates it.
    }
    TableFacts facts = setting.factsOf(table.name());
    return columns.stream()
        .filter(column -> column.kind() == Kind.NUMBER)
        .map(column -> SourceField.of(table.name(), column))
        .filter(one -> facts.isNumbered(one) || table.stamps().get(one) == SourceTable.Stamp.SERIAL)
        .map(one -> setting.uses().of(one.path()))
        .anyMatch(use -> use.orderings() > 0 || use.breaksTies());
  }

  /**
   * Whether a type 1 table never updates its copy of what was taken for the time. That may then be
   * a constant of the key, such as the day on which it joined.
   */
  private boolean keepsFirstTime(Rehearsal rehearsal, TargetTable target) {
    SourceField time = sources.first().time();
    if (time == null || target.periods() != null) {
      return false;
    }
    List<ResultColumn> copy =
        target.unjudged().stream().filter(one -> one.name().equalsIgnoreCase(time.name())).toList();
    return !copy.isEmpty()
        && !target.values().isEmpty()
        && rehearsal
            .after(rehearsal.row(0))
            .select(copy)
            .equals(rehearsal.after(rehearsal.row(0), rehearsal.row(1)).select(copy));
  }

  private static boolean keepsRepeats(Rehearsal rehearsal) {
    List<@Nullable Object> row = rehearsal.row(0);
    return rehearsal.after(row, row).rows().size() > rehearsal.after(row).rows().size();
  }

  /** For each field of the key its copy, or else all columns that depend on the key alone. */
  private List<Shown> keyColumns() {
    Set<SourceField> anyKey =
        sources.tables().stream().flatMap(table -> table.key().stream()).collect(toSet());
    List<Shown> columns = new ArrayList<>();
    for (ResultColumn column : draft.columns()) {
      SourceField copied = draft.copies().get(column);
      Set<SourceField> fields = copied == null ? draft.dependencies().get(column) : Set.of(copied);
      List<SourceField> own = sources.key().stream().filter(fields::contains).toList();
      if (!own.isEmpty() && anyKey.containsAll(fields)) {
        columns.add(new Shown(column, own, own.size() == 1, Keeps.HISTORY));
      }
    }
    for (SourceField part : sources.key()) {
      if (columns.stream().noneMatch(one -> one.fields().contains(part))) {
        throw spec.places()
            .unclear("source.key", draft.target() + " does not show the key " + part.label() + ".");
      }
    }
    columns.sort(Comparator.comparing(one -> sources.key().indexOf(one.fields().get(0))));
    return columns;
  }

  /** Without the values that the pipeline refuses even in a key's first row. */
  private FeedRules pruned(FeedRules rules, ValueSweep sweep) {
    List<Domain> domains = new ArrayList<>();
    for (SourceField field : sources.attributes()) {
      Domain domain = rules.attributes().get(domains.size());
      List<Object> refused = sweep.refused(field);
      List<Object> kept =
          domain.values().stream().filter(value -> !refused.contains(value)).toList();
      domains.add(kept.isEmpty() ? domain : domain.withValues(kept));
      if (!refused.isEmpty() && !kept.isEmpty()) {
        notes.add(
            kept.size() < refused.size()
                ? "%s is only %s, since other values give no row"
                    .formatted(field.label(), CellText.shownFew(kept))
                : "%s is never %s, which give no row"
                    .formatted(field.label(), CellText.shownFew(refused)));
      }
    }
    return rules.withDomains(rules.key(), domains);
  }

  /** The session's zone, and those that the SQL names. */
  private Set<ZoneId> zones() {
    Set<ZoneId> zones = new LinkedHashSet<>();
    if (job.isOnVarve()) {
      zones.add(job.fresh().get().session().formats().zone());
    }
    Splitter.on('\'')
        .splitToStream(setting.sql())
        .filter(text -> text.contains("/") && ZoneId.getAvailableZoneIds().contains(text))
        .map(ZoneId::of)
        .forEach(zones::add);
    zones.removeIf(zone -> zone.normalized().equals(ZoneOffset.UTC));
    return zones;
  }

  /** Keeps batches close together if the step needs a past that is gone when one comes late. */
  private Rig withinRetention(Rig rig) throws SQLException {
    if (!job.isOnVarve() || job.movesClock()) {
      return rig;
    }
    Change plain = new FeedGenerator(rig.rules()).plainChange();
    for (Duration retention : RETENTIONS) {
      try (PipelineRun run = new PipelineRun(rig)) {
        Change late = new Change(plain.key(), plain.time().plus(retention), plain.values(), false);
        if (run.deliver(List.of(late))
            && run.step(new StepRun()).filter(StepFailure::isExpiry).isPresent()) {
          return rig.withRules(rig.rules().withTimes(rig.rules().times().withGapsUpTo(retention)));
        }
      }
    }
    return rig;
  }
}
