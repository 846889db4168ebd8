package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Streams;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A first run of a pipeline's SQL, on a scratch database and whatever fails. It learns in which
 * schema each statement stands, and what dynamic SQL and JavaScript run.
 */
final class ScriptSurvey {
  private final ScratchDatabase scratch = ScratchDatabase.open(null);
  private final ScriptLineage lineage = new ScriptLineage();
  private final List<Entry> script = new ArrayList<>();
  private final List<Entry> step = new ArrayList<>();
  private final List<QualifiedName> skippedTasks = new ArrayList<>();
  private final List<QualifiedName> cutOffTasks = new ArrayList<>();
  private final List<QualifiedName> suspendedRoots = new ArrayList<>();
  private final List<QualifiedName> forgottenProcedures = new ArrayList<>();
  private final List<Liberty> liberties = new ArrayList<>();
  private final List<SQLException> failedDefinitions = new ArrayList<>();
  private final StandIns standIns;
  private final SqlScript setup;
  private final boolean plain;
  private final int migrated;

  ScriptSurvey(PipelineSpec spec) {
    plain =
        spec.step() == null
            && (spec.setup().isFromFiles() || spec.sources().get(0).key().isEmpty());
    SqlScript written = spec.setup();
    if (plain) {
      Worksheet worksheet = new Worksheet(written);
      written = worksheet.statements();
      liberties.addAll(worksheet.liberties());
    }
    standIns = new StandIns(written);
    setup = standIns.integrations().then(written);
    setup.parts().forEach(this::add);
    if (plain) {
      callUncalledProcedures();
    }
    traceTasks();
    Step given = spec.step();
    if (given != null) {
      given.script().orElse(SqlScript.EMPTY).parts().stream()
          .map(this::entry)
          .forEach(
              entry -> {
                step.add(entry);
                tryOut(entry);
              });
    }
    migrated = Migration.end(script, lineage);
  }

  /** How many statements of the script ran only once, up to its last {@link Migration}. */
  int migrated() {
    return migrated;
  }

  /** Whether the set-up is a plain script, which holds its load too. */
  boolean isPlain() {
    return plain;
  }

  /** The set-up as it was given, after stand-ins for the integrations that it lacks. */
  SqlScript setup() {
    return setup;
  }

  /** Where the script cannot run as it is written. */
  List<Liberty> liberties() {
    return liberties;
  }

  /** The error of the first USE or CREATE TABLE that failed, after which names may be misread. */
  Optional<InvalidInput> failedDefinition() {
    return failedDefinitions.stream()
        .findFirst()
        .map(e -> new InvalidInput(String.valueOf(e.getMessage()), e));
  }

  ScriptLineage lineage() {
    return lineage;
  }

  /** The statements of the set-up, and calls of procedures that it leaves uncalled. */
  List<Entry> script() {
    return script;
  }

  /** The statements of a step that was given as SQL. */
  List<Entry> step() {
    return step;
  }

  /** The statement that creates a task. */
  Optional<Entry> task(QualifiedName name) {
    return Streams.findLast(
        script.stream()
            .filter(one -> one.isAny(Action.CREATE_TASK) && lineage.subjects(one).contains(name)));
  }

  /** The tasks that the script leaves suspended in a graph that it starts. */
  List<QualifiedName> skippedTasks() {
    return skippedTasks;
  }

  /** The tables that the skipped tasks, and those after them, would write. */
  List<QualifiedName> neglectedTables() {
    List<Entry> tasks = cutOffTasks.stream().flatMap(name -> task(name).stream()).toList();
    return lineage.expand(tasks).stream()
        .filter(Entry::writesRows)
        .flatMap(one -> lineage.subjects(one).stream())
        .toList();
  }

  /** The root tasks that the script leaves suspended. */
  List<QualifiedName> suspendedRoots() {
    return suspendedRoots;
  }

  /** The procedures that are called although the script calls only others. */
  List<QualifiedName> forgottenProcedures() {
    return forgottenProcedures;
  }

  /** Where the session is at the end. */
  QualifiedName home() {
    return homeOf(scratch.session());
  }

  /** The columns of a table, or none if it cannot be read. */
  List<ResultColumn> columns(QualifiedName table) {
    try {
      return TableName.inVarve(table.toString()).read(scratch.connection()).columns();
    } catch (SQLException e) {
      return List.of();
    }
  }

  /**
   * A table by the name that its definition gives it, with as much more as is needed to find it.
   */
  TableName name(QualifiedName full) {
    List<String> parts = full.parts();
    Entry definition = lineage.relations().get(full);
    int written = definition == null ? 1 : definition.outline().subjects().get(0).parts().size();
    int skipped = 0;
    while (skipped < 3 - written && parts.get(skipped).equals(home().parts().get(skipped))) {
      skipped++;
    }
    String text =
        parts.subList(skipped, parts.size()).stream()
            .map(QualifiedName::quoteIfNeeded)
            .map(part -> part.startsWith("\"") ? part : part.toLowerCase(Locale.ROOT))
            .collect(joining("."));
    return TableName.inVarve(text).at(full);
  }

  /** Whether the script gives a table rows that come from no other. */
  boolean hasFixedRows(QualifiedName table) {
    return script.stream()
        .anyMatch(one -> one.addsFixedRows() && lineage.subjects(one).contains(table));
  }

  private Entry entry(SqlScript.Part part) {
    Entry entry;
    try {
      entry = new Entry(Outline.of(part.text()).resolving(this::nameIn), part, home());
    } catch (SqlError e) {
      throw new InvalidInput(part.describe(e), e);
    }
    lineage.define(entry);
    return entry;
  }

  private Optional<SQLException> tryOut(Entry entry) {
    return !entry.isAny(Action.READ, Action.MOVE_CLOCK, Action.DROP)
            || entry.part().text().matches("(?is).*\\bif\\b.*")
        ? run(entry, entry.part())
        : Optional.empty();
  }

  private void add(SqlScript.Part part) {
    Entry entry = entry(part);
    Optional<SQLException> failure = tryOut(entry);
    Optional<SqlScript> container =
        failure.filter(unused -> plain).flatMap(e -> standIns.container(part, e, home()));
    while (container.isPresent()) {
      liberties.add(new Liberty(Liberty.Kind.STAND_IN, part.place(), ""));
      container.get().parts().forEach(this::add);
      failure = tryOut(entry);
      container = failure.flatMap(e -> standIns.container(part, e, home()));
    }
    failure
        .filter(unused -> entry.isAny(Action.USE, Action.CREATE_TABLE))
        .ifPresent(failedDefinitions::add);
    if (plain
        && entry.isAny(Action.CREATE_TASK, Action.OTHER)
        && failure.filter(e -> StepFailure.has(e, ErrorCode.INVALID_STATE)).isPresent()) {
      addWithRootsSuspended(entry, failure.get());
    } else {
      script.add(entry);
    }
  }

  /** Scripts often resume a root task first, after which its graph cannot be changed. */
  private void addWithRootsSuspended(Entry entry, SQLException failure) {
    Schedules schedules = schedules();
    schedules.suspensions().parts().forEach(this::add);
    if (tryOut(entry).isEmpty()) {
      String error = String.valueOf(failure.getMessage());
      liberties.add(new Liberty(Liberty.Kind.STARTED_GRAPH, entry.part().place(), error));
    }
    script.add(entry);
    schedules.restarts().parts().forEach(this::add);
  }

  private Schedules schedules() {
    try {
      return new Schedules(scratch.connection(), List.of());
    } catch (SQLException e) {
      throw new InvalidInput(String.valueOf(e.getMessage()), e);
    }
  }

  /** The object that a session variable names now, if any. */
  private Optional<QualifiedName> nameIn(String variable) {
    try {
      Object text =
          ResultTable.query(scratch.connection(), "SELECT $" + variable).rows().get(0).get(0);
      return Optional.of(SqlText.parseName(String.valueOf(text)));
    } catch (SQLException | SqlError e) {
      return Optional.empty();
    }
  }

  private void callUncalledProcedures() {
    List<Entry> running =
        lineage.expand(script.stream().filter(one -> !one.isAny(Action.CREATE_PROCEDURE)).toList());
    boolean callsOthers = running.stream().anyMatch(one -> one.isAny(Action.CALL));
    Set<QualifiedName> called =
        lineage.expand(script).stream()
            .filter(one -> one.action() == Action.CALL)
            .flatMap(one -> lineage.subjects(one).stream())
            .collect(toSet());
    for (Map.Entry<QualifiedName, Entry> procedure : List.copyOf(lineage.procedures().entrySet())) {
      if (!called.contains(procedure.getKey())
          && procedure.getValue().outline().takesNoArgument()
          && (!callsOthers || keepsATableApart(procedure.getValue(), running))) {
        add(SqlScript.Part.generated("CALL " + procedure.getKey() + "()"));
        if (callsOthers) {
          forgottenProcedures.add(procedure.getKey());
        }
      }
    }
  }

  /** Whether a procedure maintains a table, and writes none that the rest of the load uses. */
  private boolean keepsATableApart(Entry procedure, List<Entry> running) {
    Set<QualifiedName> used = new HashSet<>();
    for (Entry entry : running) {
      if (entry.writesRows() && !entry.addsFixedRows()) {
        used.addAll(lineage.subjects(entry));
        used.addAll(lineage.readsThroughViews(entry));
      }
    }
    List<Entry> body = lineage.expand(procedure);
    return body.stream().anyMatch(one -> one.outline().updates())
        && body.stream()
            .filter(Entry::writesRows)
            .allMatch(one -> Collections.disjoint(lineage.subjects(one), used));
  }

  private void traceTasks() {
    List<Entry> tasks = script.stream().filter(one -> one.action() == Action.CREATE_TASK).toList();
    if (tasks.isEmpty()) {
      return;
    }
    Schedules schedules = schedules();
    skippedTasks.addAll(schedules.skipped());
    cutOffTasks.addAll(schedules.cutOff());
    suspendedRoots.addAll(schedules.suspendedRoots());
    SqlScript once =
        schedules
            .suspensions()
            .then(schedules.unconditional())
            .then(schedules.resumptions(List.of()));
    Entry last = tasks.get(tasks.size() - 1);
    once.parts().forEach(part -> run(last, part));
    for (QualifiedName root : schedules.roots()) {
      Entry task = task(root).orElse(last);
      schedules.refreshedAround(Schedules.execution(root)).parts().forEach(part -> run(task, part));
    }
  }

  /** Runs a statement, and counts what runs inside it as part of another. */
  private Optional<SQLException> run(Entry outer, SqlScript.Part part) {
    Set<Outline> known =
        lineage.expand(script).stream()
            .filter(one -> !lineage.wasTraced(one))
            .map(Entry::outline)
            .collect(toSet());
    Database database = scratch.session().database();
    database.intercept(
        (statement, session, execution) -> {
          if (!known.contains(statement) && statement.action() != Action.OTHER) {
            Entry inner = new Entry(statement, outer.part(), homeOf(session));
            lineage.trace(outer, inner);
          }
          if (statement.action() != Action.FILES) {
            execution.run();
          }
        });
    try {
      part.run(scratch.connection());
      return Optional.empty();
    } catch (SQLException e) {
      // If the statement is needed, it fails again when it is run in earnest.
      return Optional.of(e);
    } finally {
      database.intercept(null);
    }
  }

  private static QualifiedName homeOf(ClientSession session) {
    ClientSession.Context context = session.context();
    return QualifiedName.of(context.database(), requireNonNullElse(context.schema(), "PUBLIC"));
  }
}
