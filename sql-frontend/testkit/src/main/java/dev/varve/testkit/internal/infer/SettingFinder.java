package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.lineage.ColumnUses;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.generate.Domains;
import dev.varve.testkit.internal.generate.Vocabulary;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import dev.varve.testkit.internal.table.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the step, the sources and the possible targets of a pipeline on Varve from its lineage. A
 * source is a table that the load reads and does not fill, and the targets lie downstream.
 */
final class SettingFinder {
  private static final int LOOKUP_ROWS = 3;

  private final PipelineSpec spec;
  private final ScriptSurvey survey;
  private final ScriptLineage lineage;
  private final boolean plain;

  SettingFinder(PipelineSpec spec) {
    this.spec = spec;
    this.survey = new ScriptSurvey(spec);
    this.lineage = survey.lineage();
    this.plain = survey.isPlain();
  }

  /** The likeliest first. Each is made only when it is asked for. */
  List<Supplier<Setting>> settings() {
    List<List<QualifiedName>> choices = sourceChoices();
    List<Supplier<Setting>> settings = new ArrayList<>();
    choices.forEach(sources -> settings.add(() -> setting(sources, false)));
    for (List<QualifiedName> sources : choices) {
      if (plain && sources.stream().anyMatch(survey::hasFixedRows)) {
        settings.add(() -> setting(sources, true));
      }
    }
    return settings;
  }

  private boolean namesSources() {
    return spec.sources().get(0).table() != null;
  }

  private List<List<QualifiedName>> sourceChoices() {
    if (namesSources()) {
      return List.of(
          spec.sources().stream().map(one -> find("source.table", one.table())).toList());
    }
    List<Entry> undropped =
        survey.script().stream()
            .skip(Migration.end(survey.script(), lineage))
            .filter(one -> !one.isAny(Action.DROP))
            .toList();
    Workload work = new Workload(survey, plain ? undropped : survey.step());
    List<QualifiedName> inputs = withoutBackups(work);
    if (inputs.isEmpty()) {
      refuseAStageAsSource();
      throw spec.places()
          .unclear("source.table", "No load was found that reads a table which it does not fill.");
    }
    // A table that is only read into variables may still be a source, by a cursor.
    return Stream.of(work.withoutControlTables(inputs), inputs)
        .flatMap(tables -> choicesAmong(tables, work).stream())
        .distinct()
        .toList();
  }

  private Set<List<QualifiedName>> choicesAmong(List<QualifiedName> inputs, Workload work) {
    List<QualifiedName> changing =
        inputs.stream()
            .filter(one -> looksChanging(one) || maintainsATableAlone(one, work))
            .toList();
    List<QualifiedName> likely = changing.isEmpty() ? inputs : changing;
    List<QualifiedName> empty =
        likely.stream().filter(table -> !survey.hasFixedRows(table)).toList();
    Set<List<QualifiedName>> choices = new LinkedHashSet<>();
    if (!empty.isEmpty()) {
      choices.add(empty);
    }
    if (empty.isEmpty() || empty.size() < likely.size()) {
      inputs.stream()
          .sorted(
              Comparator.comparing(survey::hasFixedRows)
                  .thenComparing(table -> -survey.columns(table).size()))
          .forEach(table -> choices.add(List.of(table)));
      choices.add(likely);
    }
    return choices;
  }

  /** A clone of a table that the load fills is a source only if no other table can be one. */
  private List<QualifiedName> withoutBackups(Workload work) {
    List<QualifiedName> others =
        work.inputs().stream()
            .filter(table -> Collections.disjoint(lineage.origins(table), work.outputs()))
            .toList();
    return others.stream().allMatch(survey::hasFixedRows) ? work.inputs() : others;
  }

  /** Batches go into tables, so a MERGE that reads a stage would never see one. */
  private void refuseAStageAsSource() {
    for (Entry entry : lineage.expand(plain ? survey.script() : survey.step())) {
      if (entry.isAny(Action.INSERT) && entry.outline().readsStage()) {
        throw new InvalidInput(
            entry.place()
                + ": A load that reads a stage directly cannot be verified. COPY the files INTO a"
                + " table first, and read that table here.");
      }
    }
  }

  private boolean looksChanging(QualifiedName table) {
    return lineage.isStreamed(table)
        || survey.columns(table).stream()
            .anyMatch(one -> one.kind().isInstant() || one.kind() == Kind.JSON);
  }

  /** A table that is only looked up is not the one input of any table that the load writes. */
  private boolean maintainsATableAlone(QualifiedName table, Workload work) {
    List<QualifiedName> inputs = work.inputs();
    return inputs.size() > 1
        && work.outputs().stream()
            .filter(work.subjects(Action.INSERT)::contains)
            .anyMatch(output -> work.affecting(inputs, output).equals(List.of(table)));
  }

  private Setting setting(List<QualifiedName> sources, boolean demonstrates) {
    ScriptSplitter splitter = new ScriptSplitter(survey.script(), lineage, Set.copyOf(sources));
    List<Entry> statements = plain ? splitter.step() : survey.step();
    SetupRun run =
        new SetupRun(
            plain ? splitter.setup(demonstrates) : List.of(),
            lineage,
            new Workload(survey, statements),
            sources);
    Workload work = new Workload(survey, statements, run.failed());
    List<QualifiedName> lookups = new ArrayList<>(work.inputs());
    lookups.removeAll(sources);
    lookups.removeAll(work.subjects(Action.UPDATE, Action.DELETE, Action.CREATE_TABLE));
    SqlScript rest = plain ? SqlScript.EMPTY : survey.setup();
    for (QualifiedName lookup : lookups) {
      if ((plain || spec.places().isScript()) && !survey.hasFixedRows(lookup)) {
        rest = rest.then(seed(lookup));
      }
    }
    run.database().prepare(rest);
    List<Entry> all = new ArrayList<>(work.entries());
    all.addAll(lineage.expand(plain ? splitter.setup(false) : survey.script()));
    List<Setting.Input> inputs = new ArrayList<>();
    for (QualifiedName source : sources) {
      SourceSpec said = spec.sources().get(Math.min(inputs.size(), spec.sources().size() - 1));
      inputs.add(
          input(
              source,
              said,
              work,
              StreamUse.on(source, all, lineage),
              plain && splitter.replaces(source)));
    }
    String sql = all.stream().map(one -> one.part().text()).distinct().collect(joining(";\n"));
    PipelineJob job =
        new JobBuilder(survey, statements, work, sources)
            .build(run.database(), run.script().then(rest), spec.step(), demonstrates);
    List<Liberty> liberties = new ArrayList<>(survey.liberties());
    liberties.addAll(run.liberties());
    List<String> notes = notes(work, sources);
    notes.addAll(Liberty.notes(liberties));
    List<Doubt> doubts = new ArrayList<>(Liberty.doubts(liberties));
    for (QualifiedName procedure : survey.forgottenProcedures()) {
      notes.add("nothing calls %s, but it is run as if called".formatted(survey.name(procedure)));
      if (spec.target().table() == null) {
        doubts.add(
            spec.places()
                .doubt("target.table", "The load never calls " + survey.name(procedure) + "."));
      }
    }
    return new Setting(
        job,
        TableFacts.of(job),
        inputs,
        candidates(work, sources),
        lookups.stream().map(survey::name).toList(),
        spec.target().table() == null ? idle(work) : Map.of(),
        plain ? survey.neglectedTables().stream().map(survey::name).toList() : List.of(),
        work.earlyConsumers(),
        uses(work),
        sql,
        notes,
        doubts);
  }

  /** What the report says of how the step was put together. */
  private List<String> notes(Workload work, List<QualifiedName> sources) {
    List<String> notes = new ArrayList<>();
    if (!work.fileLoads(sources).isEmpty()) {
      notes.add("each batch goes straight into its table, in the place of COPY");
    }
    if (plain) {
      String suspended = "the script leaves the task %s suspended, %s";
      for (QualifiedName task : survey.suspendedRoots()) {
        notes.add(suspended.formatted(survey.name(task), "but it is run as if resumed"));
      }
      for (QualifiedName task : survey.skippedTasks()) {
        notes.add(suspended.formatted(survey.name(task), "so its graph runs without it"));
      }
    }
    for (Entry create : work.entries(Action.CREATE_TABLE)) {
      Outline outline = create.outline();
      if (plain
          && survey.script().contains(create)
          && !outline.hasQuery()
          && !outline.isTemporary()) {
        lineage
            .subjects(create)
            .forEach(one -> notes.add("each run makes " + survey.name(one) + " anew"));
      }
    }
    return notes;
  }

  private Map<TableName, List<ResultColumn>> idle(Workload work) {
    Map<TableName, List<ResultColumn>> idle = new LinkedHashMap<>();
    for (QualifiedName table : lineage.relations().keySet()) {
      if (lineage.is(table, Action.CREATE_TABLE)
          && !work.touches(table)
          && !survey.hasFixedRows(table)) {
        idle.put(survey.name(table), survey.columns(table));
      }
    }
    return idle;
  }

  private Setting.Input input(
      QualifiedName source, SourceSpec said, Workload work, StreamUse streams, boolean replaced) {
    return new Setting.Input(
        survey.name(source),
        said,
        lineage.isStreamed(source),
        streams,
        replaced
            || work.fileLoads(List.of(source)).stream()
                .anyMatch(one -> one.action() != Action.COPY),
        !work.fileLoads(List.of(source)).isEmpty(),
        work.entries(Action.CREATE_SNAPSHOT).stream()
            .anyMatch(one -> lineage.readsThroughViews(one).contains(source)),
        work.entries(Action.UPDATE).stream()
            .filter(one -> lineage.subjects(one).contains(source))
            .flatMap(one -> one.outline().assignedColumns().stream())
            .collect(toSet()));
  }

  private List<Setting.Candidate> candidates(Workload work, List<QualifiedName> sources) {
    List<QualifiedName> tables =
        spec.target().table() == null
            ? work.outputs().stream().filter(one -> !sources.contains(one)).toList()
            : List.of(find("target.table", spec.target().table()));
    if (tables.isEmpty()) {
      throw spec.places().unclear("target.table", "No load was found that fills a table.");
    }
    for (QualifiedName table : work.unfilled()) {
      if (spec.target().table() == null
          && !sources.contains(table)
          && !survey.hasFixedRows(table)) {
        throw spec.places()
            .unclear(
                "target.table",
                "The load changes " + survey.name(table) + ", but nothing fills it.");
      }
    }
    List<Setting.Candidate> candidates = new ArrayList<>();
    for (QualifiedName table : tables) {
      List<QualifiedName> later = tables.subList(candidates.size() + 1, tables.size());
      candidates.add(
          new Setting.Candidate(
              survey.name(table),
              Stream.concat(
                      (namesSources() ? sources : work.affecting(sources, table)).stream(),
                      work.affecting(work.inputs(), table).stream())
                  .map(survey::name)
                  .collect(toSet()),
              later.stream()
                  .filter(one -> work.feeds(table, one))
                  .map(survey::name)
                  .collect(toSet()),
              work.ends().stream().filter(one -> !one.equals(table)).map(survey::name).toList(),
              work.entries().stream()
                  .anyMatch(
                      one -> one.outline().updates() && lineage.subjects(one).contains(table))));
    }
    return candidates;
  }

  /** The definitions of tables and the loads of files say what columns hold, so they count too. */
  private ColumnUses uses(Workload work) {
    Stream<Outline> context =
        survey.script().stream()
            .filter(
                one ->
                    one.isAny(
                        Action.CREATE_TABLE,
                        Action.ALTER_TABLE,
                        Action.CREATE_PIPE,
                        Action.COPY,
                        Action.OTHER))
            .flatMap(one -> one.outline().flattened().stream());
    return new ColumnUses(
        Stream.concat(context, work.entries().stream().map(Entry::outline)).distinct().toList());
  }

  /** A few rows for a table that is only looked up, and that the script leaves empty. */
  private SqlScript seed(QualifiedName lookup) {
    List<ResultColumn> columns = survey.columns(lookup);
    Vocabulary none = Vocabulary.of("");
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int n = 0; n < LOOKUP_ROWS; n++) {
      List<@Nullable Object> row = new ArrayList<>();
      for (ResultColumn column : columns) {
        List<Object> values = Domains.forAttribute(column, column, none).values();
        row.add(values.isEmpty() ? null : values.get(n % values.size()));
      }
      rows.add(row);
    }
    return SqlScript.generated(
        List.of(Write.insert(survey.name(lookup), columns, rows).toString()));
  }

  private QualifiedName find(String field, @Nullable String name) {
    if (name == null) {
      throw spec.places().mistake(field, "Each of several sources needs this.");
    }
    try {
      return lineage.find(SqlText.parseName(name), survey.home());
    } catch (SqlError e) {
      throw spec.places()
          .mistake(field, "'" + name + "' is not the name of a table. " + e.detail());
    }
  }
}
