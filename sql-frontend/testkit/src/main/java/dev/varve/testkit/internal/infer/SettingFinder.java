package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.varve.sql.internal.api.lineage.ColumnUses;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.generate.Domains;
import dev.varve.testkit.internal.generate.Vocabulary;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import dev.varve.testkit.internal.table.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Setting} of a pipeline on Varve for each choice of its sources. */
final class SettingFinder {
  private static final int LOOKUP_ROWS = 3;

  private final PipelineSpec spec;
  private final ScriptSurvey survey;
  private final ScriptLineage lineage;
  private final TableFinder tables;
  private final boolean plain;

  SettingFinder(PipelineSpec spec) {
    this.spec = spec;
    this.survey = new ScriptSurvey(spec);
    this.lineage = survey.lineage();
    this.tables = new TableFinder(spec, survey);
    this.plain = survey.isPlain();
  }

  /** The likeliest first. Each is made only when it is asked for. */
  List<Supplier<Setting>> settings() {
    List<List<QualifiedName>> choices = tables.sourceChoices();
    List<Supplier<Setting>> settings = new ArrayList<>();
    choices.forEach(sources -> settings.add(() -> setting(sources, false, true)));
    if (spec.namesSources()) {
      settings.add(() -> setting(choices.get(0), false, false));
    }
    for (List<QualifiedName> sources : choices) {
      if (plain && sources.stream().anyMatch(survey::hasFixedRows)) {
        settings.add(() -> setting(sources, true, true));
      }
    }
    return settings;
  }

  /**
   * @param seeds whether the other tables that are read get made-up rows, if they have none
   */
  private Setting setting(List<QualifiedName> sources, boolean demonstrates, boolean seeds) {
    ScriptSplitter splitter = new ScriptSplitter(survey, Set.copyOf(sources));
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
      if (seeds && (plain || spec.places().isScript()) && !survey.hasFixedRows(lookup)) {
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
    Assumptions assumed = new Assumptions(spec, survey, work, sources, run.liberties());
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
        assumed.notes(),
        assumed.doubts(),
        lookup ->
            setting(
                sources.stream().filter(one -> !survey.name(one).equals(lookup)).toList(),
                demonstrates,
                seeds));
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
        !work.fileLoads(List.of(source)).isEmpty() || hasPipe(source),
        work.entries(Action.CREATE_SNAPSHOT).stream()
            .anyMatch(one -> lineage.readsThroughViews(one).contains(source)),
        work.entries(Action.UPDATE).stream()
            .filter(one -> lineage.subjects(one).contains(source))
            .flatMap(one -> one.outline().assignedColumns().stream())
            .collect(toSet()));
  }

  private boolean hasPipe(QualifiedName table) {
    return survey.script().stream()
        .filter(one -> one.isAny(Action.CREATE_PIPE))
        .flatMap(
            pipe ->
                pipe.outline().flattened().stream()
                    .map(inner -> new Entry(inner, pipe.part(), pipe.home())))
        .anyMatch(one -> one.isAny(Action.COPY) && lineage.subjects(one).contains(table));
  }

  private List<Setting.Candidate> candidates(Workload work, List<QualifiedName> sources) {
    List<QualifiedName> targets = tables.targets(work, sources);
    List<QualifiedName> outputs = work.outputs();
    List<QualifiedName> ends = work.ends();
    BarrenTables barren = new BarrenTables(survey, work, sources);
    List<Setting.Candidate> candidates = new ArrayList<>();
    for (QualifiedName table : targets) {
      List<QualifiedName> later = targets.subList(candidates.size() + 1, targets.size());
      candidates.add(
          new Setting.Candidate(
              survey.name(table),
              Stream.concat(
                      (spec.namesSources() ? sources : work.affecting(sources, table)).stream(),
                      work.affecting(work.inputs(), table).stream())
                  .map(survey::name)
                  .collect(toSet()),
              later.stream()
                  .filter(one -> work.feeds(table, one))
                  .map(survey::name)
                  .collect(toSet()),
              outputs.stream()
                  .filter(one -> !one.equals(table) && !sources.contains(one))
                  .filter(
                      one -> ends.contains(one) || (work.updates(one) && !work.feeds(one, table)))
                  .map(survey::name)
                  .toList(),
              work.updates(table),
              barren.contains(table)));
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
}
