package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import com.google.common.graph.Graph;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.lineage.ColumnUses;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.generate.Domains;
import dev.varve.testkit.internal.generate.Vocabulary;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import dev.varve.testkit.internal.table.Write;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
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
  private final boolean plain;
  private final ScriptSurvey survey;
  private final ScriptLineage lineage;
  private final List<Entry> script;

  SettingFinder(PipelineSpec spec) {
    this.spec = spec;
    this.plain =
        spec.step() == null
            && (spec.setup().isFromFiles() || spec.sources().get(0).key().isEmpty());
    this.survey = new ScriptSurvey(spec, plain);
    this.lineage = survey.lineage();
    this.script = survey.script();
  }

  /** The likeliest first. Each is made only when it is asked for. */
  List<Supplier<Setting>> settings() {
    List<List<QualifiedName>> choices = sourceChoices();
    List<Supplier<Setting>> settings = new ArrayList<>();
    choices.forEach(sources -> settings.add(() -> setting(sources, false)));
    for (List<QualifiedName> sources : choices) {
      if (plain && sources.stream().anyMatch(this::hasFixedRows)) {
        settings.add(() -> setting(sources, true));
      }
    }
    return settings;
  }

  private List<List<QualifiedName>> sourceChoices() {
    if (spec.sources().get(0).table() != null) {
      return List.of(
          spec.sources().stream().map(one -> find("source.table", one.table())).toList());
    }
    List<QualifiedName> inputs = inputs(work(plain ? script : survey.step()));
    if (inputs.isEmpty()) {
      throw spec.places()
          .unclear("source.table", "No load was found that reads a table which it does not fill.");
    }
    List<QualifiedName> changing = inputs.stream().filter(this::looksChanging).toList();
    List<QualifiedName> likely = changing.isEmpty() ? inputs : changing;
    List<QualifiedName> empty = likely.stream().filter(table -> !hasFixedRows(table)).toList();
    Set<List<QualifiedName>> choices = new LinkedHashSet<>();
    if (!empty.isEmpty()) {
      return List.of(empty);
    }
    Comparator<QualifiedName> widestFirst = Comparator.comparing(t -> -survey.columns(t).size());
    inputs.stream()
        .sorted(
            Comparator.<QualifiedName, Boolean>comparing(this::hasFixedRows)
                .thenComparing(widestFirst))
        .forEach(table -> choices.add(List.of(table)));
    choices.add(likely);
    return List.copyOf(choices);
  }

  private boolean looksChanging(QualifiedName table) {
    return lineage.isStreamed(table)
        || survey.columns(table).stream()
            .anyMatch(c -> c.kind().isInstant() || c.kind() == Kind.JSON);
  }

  private boolean hasFixedRows(QualifiedName table) {
    return script.stream()
        .anyMatch(
            one ->
                one.isAny(Action.INSERT, Action.CREATE_TABLE)
                    && isFixed(one)
                    && lineage.subjects(one).contains(table));
  }

  private static boolean isFixed(Entry entry) {
    return entry.outline().reads().isEmpty()
        && (entry.action() == Action.INSERT || entry.outline().hasQuery());
  }

  /**
   * What some statements run, with the tasks, views, dynamic tables and snapshots of the script.
   */
  private List<Entry> work(List<Entry> statements) {
    Stream<Entry> standing =
        script.stream()
            .filter(
                one ->
                    one.isAny(
                        Action.CREATE_VIEW, Action.CREATE_DYNAMIC_TABLE, Action.CREATE_SNAPSHOT));
    Stream<Entry> running =
        statements.stream()
            .filter(
                one ->
                    one.action() != Action.READ
                        && one.action() != Action.CREATE_PROCEDURE
                        && !isFixed(one));
    Stream<Entry> tasks = script.stream().filter(one -> one.action() == Action.CREATE_TASK);
    return lineage.expand(Streams.concat(running, tasks, standing).distinct().toList()).stream()
        .filter(one -> one.action() != Action.CREATE_STREAM)
        .toList();
  }

  /** The tables that some work reads and does not fill. */
  private List<QualifiedName> inputs(List<Entry> work) {
    Set<QualifiedName> names = new LinkedHashSet<>();
    for (Entry entry : work) {
      lineage.reads(entry).stream()
          .filter(name -> !lineage.subjects(entry).contains(name))
          .forEach(names::add);
    }
    work.forEach(entry -> names.removeAll(lineage.fills(entry)));
    return names.stream().filter(name -> lineage.is(name, Action.CREATE_TABLE)).toList();
  }

  private Setting setting(List<QualifiedName> sources, boolean demonstrates) {
    List<String> notes = new ArrayList<>();
    ScriptSplitter splitter = new ScriptSplitter(script, lineage, Set.copyOf(sources));
    List<Entry> statements = plain ? splitter.step() : survey.step();
    List<Entry> work = work(statements);
    List<QualifiedName> lookups = new ArrayList<>(inputs(work));
    lookups.removeAll(sources);
    work.stream()
        .filter(one -> one.isAny(Action.UPDATE, Action.DELETE))
        .forEach(one -> lookups.removeAll(lineage.subjects(one)));
    SqlScript setup = plain ? parts(splitter.setup(demonstrates)) : spec.setup();
    for (QualifiedName lookup : lookups) {
      if ((plain || spec.places().isScript()) && !hasFixedRows(lookup)) {
        setup = setup.then(seed(lookup));
      }
    }
    Set<Entry> fileLoads = fileLoads(work, sources);
    PipelineJob job = job(setup, statements, work, fileLoads, demonstrates, sources);
    MutableGraph<QualifiedName> flow = flow(work);
    List<QualifiedName> targets = targets(work, flow, sources);
    SetMultimap<TableName, TableName> feeds = LinkedHashMultimap.create();
    for (int i = 0; i < targets.size(); i++) {
      for (QualifiedName later : targets.subList(i + 1, targets.size())) {
        if (Graphs.reachableNodes(flow, targets.get(i)).contains(later)) {
          feeds.put(name(targets.get(i)), name(later));
        }
      }
    }
    List<Setting.Input> inputs = new ArrayList<>();
    for (QualifiedName source : sources) {
      SourceSpec said = spec.sources().get(Math.min(inputs.size(), spec.sources().size() - 1));
      boolean emptied =
          fileLoads.stream()
              .anyMatch(
                  one -> one.action() != Action.COPY && lineage.subjects(one).contains(source));
      inputs.add(
          new Setting.Input(
              name(source),
              said,
              lineage.isStreamed(source),
              emptied || (plain && splitter.replaces(source)),
              work.stream()
                  .anyMatch(
                      one ->
                          one.action() == Action.CREATE_SNAPSHOT
                              && lineage.readsThroughViews(one).contains(source)),
              work.stream()
                  .filter(one -> lineage.subjects(one).contains(source))
                  .flatMap(one -> one.outline().assignedColumns().stream())
                  .collect(toSet())));
    }
    if (!fileLoads.isEmpty()) {
      notes.add("each batch goes straight into its table, in the place of COPY");
    }
    List<Outline> outlines =
        Stream.concat(
                script.stream().filter(one -> one.action() == Action.CREATE_TABLE), work.stream())
            .map(Entry::outline)
            .distinct()
            .toList();
    String sql =
        Stream.concat(work.stream(), (plain ? splitter.setup(false) : script).stream())
            .map(entry -> entry.part().text())
            .distinct()
            .collect(joining(";\n"));
    return new Setting(
        job,
        inputs,
        targets.stream().map(this::name).toList(),
        feeds,
        lookups.stream().map(this::name).toList(),
        new ColumnUses(outlines),
        sql,
        notes);
  }

  /** Each COPY into a source, and what empties the source for it. */
  private Set<Entry> fileLoads(List<Entry> work, List<QualifiedName> sources) {
    Set<Entry> loads = new HashSet<>();
    for (int i = 0; i < work.size(); i++) {
      List<QualifiedName> table = lineage.subjects(work.get(i));
      if (work.get(i).action() == Action.COPY && sources.containsAll(table)) {
        loads.add(work.get(i));
        work.subList(0, i).stream()
            .filter(
                one ->
                    one.isAny(Action.DELETE, Action.CREATE_TABLE)
                        && lineage.subjects(one).equals(table))
            .forEach(loads::add);
      }
    }
    return loads;
  }

  private PipelineJob job(
      SqlScript setup,
      List<Entry> statements,
      List<Entry> work,
      Set<Entry> fileLoads,
      boolean demonstrates,
      List<QualifiedName> sources) {
    ScratchDatabase template = ScratchDatabase.open(null);
    template.prepare(setup);
    Schedules schedules;
    try {
      schedules =
          new Schedules(
              template.connection(),
              script.stream()
                  .flatMap(one -> one.outline().subjects().stream())
                  .map(QualifiedName::last)
                  .toList());
    } catch (SQLException e) {
      throw new InvalidInput(String.valueOf(e.getMessage()), e);
    }
    Step step =
        spec.step() == null ? Step.of(schedules.oneRun(load(statements, work))) : spec.step();
    boolean movesClock =
        step.script().isPresent()
            ? work.stream().anyMatch(one -> one.action() == Action.MOVE_CLOCK)
            : movesClock(step, template);
    SqlScript rest = movesClock ? SqlScript.EMPTY : schedules.suspensions();
    if (plain) {
      rest = rest.then(schedules.resumptions());
    }
    if (demonstrates) {
      rest = rest.then(step.script().orElseThrow());
    }
    template.prepare(rest);
    Map<Outline, String> places = new HashMap<>();
    Map<TableName, String> queries = new HashMap<>();
    for (Entry entry : work) {
      if (entry.isAny(Action.CREATE_VIEW, Action.CREATE_DYNAMIC_TABLE)) {
        lineage.subjects(entry).forEach(name -> queries.put(name(name), entry.place()));
      } else if (!entry.part().file().isEmpty()) {
        boolean written = Outline.of(entry.part().text()).flattened().contains(entry.outline());
        places.put(
            entry.outline(),
            written ? entry.place() : entry.part().file() + ":" + entry.part().start().line());
      }
    }
    Set<QualifiedName> relations = new LinkedHashSet<>(sources);
    work.stream()
        .filter(
            one ->
                one.isAny(
                    Action.INSERT,
                    Action.UPDATE,
                    Action.DELETE,
                    Action.CREATE_TABLE,
                    Action.CREATE_DYNAMIC_TABLE,
                    Action.CREATE_SNAPSHOT))
        .forEach(one -> relations.addAll(lineage.subjects(one)));
    lineage.relations().keySet().stream()
        .filter(n -> lineage.is(n, Action.CREATE_STREAM))
        .forEach(relations::add);
    return new PipelineJob(
        setup.then(rest),
        step,
        template::fork,
        true,
        fileLoads.stream().map(Entry::outline).collect(toSet()),
        places,
        queries,
        template.now(),
        movesClock,
        !movesClock && work.stream().allMatch(one -> one.outline().isSelfContained()),
        relations.stream().map(this::name).toList());
  }

  /** The script's own statements, made fit to run again, and then a run of each snapshot. */
  private SqlScript load(List<Entry> statements, List<Entry> work) {
    List<SqlScript.Part> parts = new ArrayList<>();
    if (!statements.isEmpty() && !statements.get(0).home().equals(survey.home())) {
      parts.add(SqlScript.Part.generated("USE SCHEMA " + statements.get(0).home()));
    }
    for (Entry entry : statements) {
      for (Entry inner : lineage.expand(entry)) {
        if (inner.outline().needsFreeName()
            && (inner.outline().isTemporary() || inner.equals(entry))) {
          lineage
              .subjects(inner)
              .forEach(name -> parts.add(SqlScript.Part.generated("DROP TABLE IF EXISTS " + name)));
        }
      }
      parts.add(entry.part());
    }
    if (!statements.isEmpty() && !statements.get(0).home().equals(survey.home())) {
      parts.add(SqlScript.Part.generated("USE SCHEMA " + survey.home()));
    }
    for (Entry entry : work) {
      if (plain
          && entry.action() == Action.CREATE_SNAPSHOT
          && work.stream().noneMatch(one -> one.action() == Action.SCHEDULE)) {
        lineage
            .subjects(entry)
            .forEach(name -> parts.add(SqlScript.Part.generated("RUN SNAPSHOT " + name)));
      }
    }
    return new SqlScript(parts);
  }

  private static boolean movesClock(Step code, ScratchDatabase template) {
    ScratchDatabase fork = template.fork();
    try {
      code.run(fork.connection());
    } catch (Exception | AssertionError e) {
      // It may need rows. A trial reports what it throws.
    }
    return fork.now().isAfter(template.now());
  }

  private MutableGraph<QualifiedName> flow(List<Entry> work) {
    MutableGraph<QualifiedName> flow = GraphBuilder.directed().allowsSelfLoops(true).build();
    for (Entry entry : work) {
      for (QualifiedName filled : lineage.fills(entry)) {
        flow.addNode(filled);
        lineage.reads(entry).forEach(read -> flow.putEdge(read, filled));
      }
    }
    return flow;
  }

  private List<QualifiedName> targets(
      List<Entry> work, Graph<QualifiedName> flow, List<QualifiedName> sources) {
    if (spec.target().table() != null) {
      return List.of(find("target.table", spec.target().table()));
    }
    Set<QualifiedName> temporary = new HashSet<>(sources);
    work.stream()
        .filter(one -> one.outline().isTemporary())
        .forEach(one -> temporary.addAll(lineage.subjects(one)));
    List<QualifiedName> lastFilled = new ArrayList<>();
    for (Entry entry : work) {
      lastFilled.removeAll(lineage.fills(entry));
      lastFilled.addAll(lineage.fills(entry));
    }
    lastFilled.removeAll(temporary);
    if (lastFilled.isEmpty()) {
      throw spec.places().unclear("target.table", "No load was found that fills a table.");
    }
    // Of tables that feed each other, a stored one that is filled last comes last.
    List<QualifiedName> ordered = new ArrayList<>(lastFilled);
    ordered.sort(
        Comparator.<QualifiedName, Integer>comparing(
                name -> -Graphs.reachableNodes(flow, name).size())
            .thenComparing(name -> !lineage.is(name, Action.CREATE_VIEW)));
    return ordered;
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
    return SqlScript.generated(List.of(Write.insert(name(lookup), columns, rows).toString()));
  }

  private static SqlScript parts(List<Entry> entries) {
    return new SqlScript(entries.stream().map(Entry::part).toList());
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

  /**
   * A table by the name that its definition gives it, with as much more as is needed to find it.
   */
  private TableName name(QualifiedName full) {
    List<String> parts = full.parts();
    Entry definition = lineage.relations().get(full);
    int written = definition == null ? 1 : definition.outline().subjects().get(0).parts().size();
    int skipped = 0;
    while (skipped < 3 - written && parts.get(skipped).equals(survey.home().parts().get(skipped))) {
      skipped++;
    }
    String text =
        parts.subList(skipped, parts.size()).stream()
            .map(QualifiedName::quoteIfNeeded)
            .map(part -> part.startsWith("\"") ? part : part.toLowerCase(Locale.ROOT))
            .collect(joining("."));
    return TableName.inVarve(text).at(full);
  }
}
