package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Completes a pipeline's set-up, and puts together the step that runs on forks of the result. */
final class JobBuilder {
  private final ScriptSurvey survey;
  private final ScriptLineage lineage;
  private final List<Entry> statements;
  private final Workload work;
  private final List<QualifiedName> sources;
  private final boolean plain;

  /**
   * @param statements those that run for each batch, beside tasks and refreshes
   */
  JobBuilder(
      ScriptSurvey survey, List<Entry> statements, Workload work, List<QualifiedName> sources) {
    this.survey = survey;
    this.lineage = survey.lineage();
    this.statements = statements;
    this.work = work;
    this.sources = sources;
    this.plain = survey.isPlain();
  }

  /**
   * @param template a database in which the set-up has run
   * @param given the step of a description, if it has one
   * @param demonstrates whether the set-up ends with a run of the step, on the script's own rows
   */
  PipelineJob build(
      ScratchDatabase template, SqlScript setup, @Nullable Step given, boolean demonstrates) {
    Schedules schedules = schedules(template);
    Step step = given == null ? Step.of(schedules.refreshedAround(inFlowOrder(schedules))) : given;
    boolean movesClock =
        step.script().isPresent()
            ? !work.entries(Action.MOVE_CLOCK).isEmpty()
            : movesClock(step, template);
    SqlScript rest = movesClock ? SqlScript.EMPTY : schedules.suspensions();
    if (plain) {
      rest = rest.then(schedules.resumptions(survey.skippedTasks()));
    }
    if (demonstrates) {
      rest = rest.then(step.script().orElseThrow());
    } else if (plain) {
      rest = rest.then(firstReads());
    }
    template.prepare(rest);
    return new PipelineJob(
        setup.then(rest),
        step,
        template::fork,
        true,
        work.fileLoads(sources).stream().map(Entry::outline).collect(toSet()),
        placesOfStatements(),
        placesOfQueries(),
        template.now(),
        movesClock,
        !movesClock && work.entries().stream().allMatch(one -> one.outline().isSelfContained()),
        step.script().isPresent() && work.isRebuild(),
        changingRelations());
  }

  /**
   * A stream with SHOW_INITIAL_ROWS shows no change of its source until it has been consumed once.
   */
  private SqlScript firstReads() {
    return SqlScript.generated(
        lineage.relations().entrySet().stream()
            .filter(stream -> stream.getValue().outline().showsInitialRows())
            .filter(
                stream ->
                    !Collections.disjoint(lineage.readsThroughViews(stream.getValue()), sources))
            .map(
                stream ->
                    "CREATE OR REPLACE TEMPORARY TABLE varve_first_read AS SELECT 1 AS n FROM "
                        + stream.getKey())
            .toList());
  }

  private Schedules schedules(ScratchDatabase template) {
    List<String> created =
        survey.script().stream()
            .flatMap(one -> one.outline().subjects().stream())
            .map(QualifiedName::last)
            .toList();
    try {
      return new Schedules(template.connection(), created);
    } catch (SQLException e) {
      throw new InvalidInput(String.valueOf(e.getMessage()), e);
    }
  }

  /** The load and then each root task, except that a task runs before whatever reads its rows. */
  private SqlScript inFlowOrder(Schedules schedules) {
    record Stage(List<Entry> entries, SqlScript script) {}
    List<Stage> stages = new ArrayList<>(List.of(new Stage(statements, load())));
    for (QualifiedName root : schedules.roots()) {
      List<Entry> task =
          schedules.graph(root).stream().flatMap(one -> survey.task(one).stream()).toList();
      int consumer =
          Iterables.indexOf(
              stages, one -> work.feeds(task, one.entries()) && !work.feeds(one.entries(), task));
      stages.add(consumer < 0 ? stages.size() : consumer, new Stage(task, execution(root)));
    }
    return stages.stream().map(Stage::script).reduce(SqlScript.EMPTY, SqlScript::then);
  }

  /** An error in a task is placed at the statement that creates its root. */
  private SqlScript execution(QualifiedName root) {
    SqlScript run = Schedules.execution(root);
    return survey
        .task(root)
        .map(Entry::part)
        .map(
            task -> new SqlScript.Part(run.statements().get(0), task.file(), task.start(), 0, true))
        .map(part -> new SqlScript(List.of(part)))
        .orElse(run);
  }

  /** The script's own statements, made fit to run again, and then a run of each snapshot. */
  private SqlScript load() {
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
    if (plain && work.entries(Action.SCHEDULE).isEmpty()) {
      work.subjects(Action.CREATE_SNAPSHOT)
          .forEach(name -> parts.add(SqlScript.Part.generated("RUN SNAPSHOT " + name)));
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

  /** Dynamic SQL is placed at the statement that holds it. */
  private Map<Outline, String> placesOfStatements() {
    Map<Outline, String> places = new HashMap<>();
    for (Entry entry : work.entries()) {
      SqlScript.Part part = entry.part();
      if (!entry.isAny(Action.CREATE_VIEW, Action.CREATE_DYNAMIC_TABLE) && !part.file().isEmpty()) {
        boolean written = Outline.of(part.text()).flattened().contains(entry.outline());
        places.put(entry.outline(), written ? entry.place() : part.place());
      }
    }
    return places;
  }

  private Map<TableName, String> placesOfQueries() {
    Map<TableName, String> places = new HashMap<>();
    for (Entry entry : work.entries(Action.CREATE_VIEW, Action.CREATE_DYNAMIC_TABLE)) {
      lineage.subjects(entry).forEach(name -> places.put(survey.name(name), entry.place()));
    }
    return places;
  }

  private List<TableName> changingRelations() {
    List<QualifiedName> written =
        work.subjects(
            Action.INSERT,
            Action.UPDATE,
            Action.DELETE,
            Action.RENAME,
            Action.CREATE_TABLE,
            Action.CREATE_DYNAMIC_TABLE,
            Action.CREATE_SNAPSHOT);
    Stream<QualifiedName> streams =
        lineage.relations().keySet().stream()
            .filter(name -> lineage.is(name, Action.CREATE_STREAM));
    return Streams.concat(sources.stream(), written.stream(), streams)
        .distinct()
        .map(survey::name)
        .toList();
  }
}
