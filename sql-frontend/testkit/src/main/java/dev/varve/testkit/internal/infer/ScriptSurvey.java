package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Streams;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A first run of a pipeline's SQL, on a scratch database and whatever fails. It learns in which
 * schema each statement stands, and what dynamic SQL and JavaScript run.
 */
final class ScriptSurvey {
  private static final Pattern ONLY_READS =
      Pattern.compile("(?is)(select|show|desc|describe|list|ls)\\b.*");

  private final ScratchDatabase scratch = ScratchDatabase.open(null);
  private final ScriptLineage lineage = new ScriptLineage();
  private final List<Entry> script = new ArrayList<>();
  private final List<Entry> step = new ArrayList<>();
  private final List<QualifiedName> skippedTasks = new ArrayList<>();
  private final List<QualifiedName> cutOffTasks = new ArrayList<>();
  private final List<QualifiedName> suspendedRoots = new ArrayList<>();
  private final SqlScript setup;
  private final boolean plain;

  ScriptSurvey(PipelineSpec spec) {
    plain =
        spec.step() == null
            && (spec.setup().isFromFiles() || spec.sources().get(0).key().isEmpty());
    setup = StandInIntegrations.forScript(spec.setup()).then(spec.setup());
    for (SqlScript.Part part : setup.parts()) {
      entry(part).ifPresent(script::add);
    }
    if (plain) {
      callUncalledProcedures();
    }
    traceTasks();
    Step given = spec.step();
    if (given != null) {
      given
          .script()
          .orElse(SqlScript.EMPTY)
          .parts()
          .forEach(part -> entry(part).ifPresent(step::add));
    }
  }

  /** Whether the set-up is a plain script, which holds its load too. */
  boolean isPlain() {
    return plain;
  }

  /** The set-up as it was given, after stand-ins for the integrations that it lacks. */
  SqlScript setup() {
    return setup;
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
        .filter(one -> one.isAny(Action.INSERT, Action.UPDATE, Action.DELETE))
        .flatMap(one -> lineage.subjects(one).stream())
        .toList();
  }

  /** The root tasks that the script leaves suspended. */
  List<QualifiedName> suspendedRoots() {
    return suspendedRoots;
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

  private Optional<Entry> entry(SqlScript.Part part) {
    Entry entry;
    try {
      entry = new Entry(Outline.of(part.text()), part, home());
    } catch (SqlError e) {
      if (ONLY_READS.matcher(part.text()).matches()) {
        return Optional.empty();
      }
      throw new InvalidInput(part.describe(e), e);
    }
    lineage.define(entry);
    if (!entry.isAny(Action.READ, Action.MOVE_CLOCK, Action.DROP)
        || part.text().matches("(?is).*\\bif\\b.*")) {
      run(entry, part);
    }
    return Optional.of(entry);
  }

  private void callUncalledProcedures() {
    List<Entry> running =
        script.stream().filter(one -> one.action() != Action.CREATE_PROCEDURE).toList();
    if (lineage.expand(running).stream().anyMatch(one -> one.action() == Action.CALL)) {
      return;
    }
    Set<QualifiedName> called =
        lineage.expand(script).stream()
            .filter(one -> one.action() == Action.CALL)
            .flatMap(one -> lineage.subjects(one).stream())
            .collect(toSet());
    for (Map.Entry<QualifiedName, Entry> procedure : List.copyOf(lineage.procedures().entrySet())) {
      if (!called.contains(procedure.getKey())
          && procedure.getValue().outline().takesNoArgument()) {
        entry(SqlScript.Part.generated("CALL " + procedure.getKey() + "()")).ifPresent(script::add);
      }
    }
  }

  private void traceTasks() {
    List<Entry> tasks = script.stream().filter(one -> one.action() == Action.CREATE_TASK).toList();
    if (tasks.isEmpty()) {
      return;
    }
    try {
      Schedules schedules = new Schedules(scratch.connection(), List.of());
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
        schedules
            .refreshedAround(Schedules.execution(root))
            .parts()
            .forEach(part -> run(task, part));
      }
    } catch (SQLException e) {
      throw new InvalidInput(String.valueOf(e.getMessage()), e);
    }
  }

  /** Runs a statement, and counts what runs inside it as part of another. */
  private void run(Entry outer, SqlScript.Part part) {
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
    } catch (SQLException e) {
      // If the statement is needed, it fails again when it is run in earnest.
    } finally {
      database.intercept(null);
    }
  }

  private static QualifiedName homeOf(ClientSession session) {
    ClientSession.Context context = session.context();
    return QualifiedName.of(context.database(), requireNonNullElse(context.schema(), "PUBLIC"));
  }
}
