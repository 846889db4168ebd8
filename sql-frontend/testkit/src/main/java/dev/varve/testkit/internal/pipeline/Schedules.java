package dev.varve.testkit.internal.pipeline;

import static java.util.stream.Collectors.joining;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.syntax.statement.Schedule;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.ResultTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The root tasks and the dynamic tables that a set-up script creates.
 *
 * <p>A feed may move the clock by months, which would run a one-minute schedule without end and
 * process a batch many times over. So schedules are suspended, and run by hand once for each batch.
 */
final class Schedules {
  /** Every name that was ever seen, in the order of creation. That puts producers first. */
  private final List<QualifiedName> created = new ArrayList<>();

  private List<Scheduled> tasks = List.of();
  private List<Scheduled> tables = List.of();

  private record Scheduled(QualifiedName name, boolean running) {}

  /** Runs a script on Varve, and notes what it creates. */
  void watch(Connection connection, SqlScript setup) throws SQLException {
    List<String> statements = setup.statements();
    for (int index = 0; index < statements.size(); index++) {
      setup.run(connection, index);
      if (!created.isEmpty() || Parser.parse(statements.get(index)) instanceof Schedule) {
        tasks = rootTasks(ResultTable.query(connection, "SHOW TASKS IN ACCOUNT"));
        tables = dynamicTables(ResultTable.query(connection, "SHOW DYNAMIC TABLES IN ACCOUNT"));
      }
    }
  }

  /** Statements that keep the clock from running anything. */
  List<String> suspensions() {
    List<String> sql = new ArrayList<>();
    tasks.stream()
        .filter(Scheduled::running)
        .forEach(task -> sql.add("ALTER TASK " + task.name() + " SUSPEND"));
    tables.stream()
        .filter(Scheduled::running)
        .forEach(table -> sql.add("ALTER DYNAMIC TABLE " + table.name() + " SUSPEND"));
    return sql;
  }

  /**
   * Statements that run everything once. A task may feed a dynamic table or read one, so tables are
   * refreshed on both sides of the tasks; a refresh without new input does nothing.
   */
  List<String> oneRun() {
    String names = tables.stream().map(table -> table.name().toString()).collect(joining(", "));
    List<String> refreshes =
        tables.isEmpty() ? List.of() : List.of("ALTER DYNAMIC TABLE " + names + " REFRESH");
    List<String> sql = new ArrayList<>(refreshes);
    tasks.forEach(task -> sql.add("EXECUTE TASK " + task.name() + " AWAIT"));
    if (!tasks.isEmpty()) {
      sql.addAll(refreshes);
    }
    return sql;
  }

  private List<Scheduled> rootTasks(ResultTable shown) {
    List<Scheduled> roots = new ArrayList<>();
    for (List<@Nullable Object> row : shown.rows()) {
      boolean finalizer = cell(shown, row, "task_relations").contains("FinalizedRootTask");
      if (cell(shown, row, "predecessors").equals("[]") && !finalizer) {
        roots.add(noted(shown, row, cell(shown, row, "state").equalsIgnoreCase("started")));
      }
    }
    return inCreationOrder(roots);
  }

  private List<Scheduled> dynamicTables(ResultTable shown) {
    List<Scheduled> found = new ArrayList<>();
    for (List<@Nullable Object> row : shown.rows()) {
      String state = cell(shown, row, "scheduling_state");
      found.add(noted(shown, row, state.equals("ACTIVE") || state.equals("RUNNING")));
    }
    return inCreationOrder(found);
  }

  private Scheduled noted(ResultTable shown, List<@Nullable Object> row, boolean running) {
    QualifiedName name =
        QualifiedName.of(
            cell(shown, row, "database_name"),
            cell(shown, row, "schema_name"),
            cell(shown, row, "name"));
    if (!created.contains(name)) {
      created.add(name);
    }
    return new Scheduled(name, running);
  }

  private List<Scheduled> inCreationOrder(List<Scheduled> found) {
    return found.stream().sorted(Comparator.comparing(one -> created.indexOf(one.name()))).toList();
  }

  private static String cell(ResultTable shown, List<@Nullable Object> row, String column) {
    return String.valueOf(row.get(shown.columns().indexOf(shown.find(column).orElseThrow())));
  }
}
