package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.ResultTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tasks and the dynamic tables that a set-up has created.
 *
 * <p>A feed may move the clock by months, which would run a one-minute schedule without end and
 * process a batch many times over. So schedules are suspended, and run by hand once for each batch.
 */
final class Schedules {
  private final List<Scheduled> roots = new ArrayList<>();
  private final List<Scheduled> children = new ArrayList<>();
  private final List<Scheduled> tables = new ArrayList<>();

  /** A task's predecessors are a JSON array of names. */
  private record Scheduled(QualifiedName name, boolean running, String predecessors) {
    boolean follows(Scheduled other) {
      return predecessors.contains("\"" + other.name + "\"");
    }
  }

  /** The order of the names is that of creation, which puts producers first. */
  Schedules(Connection connection, List<String> created) throws SQLException {
    ResultTable tasks = ResultTable.query(connection, "SHOW TASKS IN ACCOUNT");
    for (List<@Nullable Object> row : tasks.rows()) {
      boolean finalizer = cell(tasks, row, "task_relations").contains("FinalizedRootTask");
      boolean running = cell(tasks, row, "state").equalsIgnoreCase("started");
      String predecessors = cell(tasks, row, "predecessors");
      (predecessors.equals("[]") && !finalizer ? roots : children)
          .add(new Scheduled(name(tasks, row), running, predecessors));
    }
    ResultTable shown = ResultTable.query(connection, "SHOW DYNAMIC TABLES IN ACCOUNT");
    for (List<@Nullable Object> row : shown.rows()) {
      boolean running = cell(shown, row, "scheduling_state").matches("ACTIVE|RUNNING");
      tables.add(new Scheduled(name(shown, row), running, "[]"));
    }
    roots.sort(Comparator.comparing(one -> created.indexOf(one.name().last())));
    tables.sort(Comparator.comparing(one -> created.indexOf(one.name().last())));
  }

  /** Statements that keep the clock from running anything. */
  SqlScript suspensions() {
    return each("ALTER TASK %s SUSPEND", roots.stream().filter(Scheduled::running))
        .then(each("ALTER DYNAMIC TABLE %s SUSPEND", tables.stream().filter(Scheduled::running)));
  }

  /** Statements that undo the {@link #suspensions}. */
  SqlScript restarts() {
    return each("ALTER TASK %s RESUME", roots.stream().filter(Scheduled::running))
        .then(each("ALTER DYNAMIC TABLE %s RESUME", tables.stream().filter(Scheduled::running)));
  }

  /** Statements that make every task but some take part in the runs of its graph. */
  SqlScript resumptions(List<QualifiedName> except) {
    return each(
        "ALTER TASK %s RESUME",
        children.stream().filter(task -> !task.running() && !except.contains(task.name())));
  }

  /** The suspended tasks at which a started graph stops. */
  List<QualifiedName> skipped() {
    List<Scheduled> reached = reach(roots.stream().filter(Scheduled::running), Scheduled::running);
    return children.stream()
        .filter(one -> !one.running() && reached.stream().anyMatch(one::follows))
        .map(Scheduled::name)
        .toList();
  }

  /** The skipped tasks, and those that come after them. */
  List<QualifiedName> cutOff() {
    List<QualifiedName> skipped = skipped();
    return reach(children.stream().filter(one -> skipped.contains(one.name())), any -> true)
        .stream()
        .map(Scheduled::name)
        .toList();
  }

  /** Some tasks, and then all that follow them by way of tasks that pass a test. */
  private List<Scheduled> reach(Stream<Scheduled> first, Predicate<Scheduled> passes) {
    Traverser<Scheduled> graph =
        Traverser.forGraph(
            task -> children.stream().filter(passes).filter(one -> one.follows(task)).toList());
    return ImmutableList.copyOf(graph.breadthFirst(first.toList()));
  }

  List<QualifiedName> suspendedRoots() {
    return roots.stream().filter(one -> !one.running()).map(Scheduled::name).toList();
  }

  /** Statements that make every task run, whatever its condition. */
  SqlScript unconditional() {
    return each("ALTER TASK %s REMOVE WHEN", Stream.concat(roots.stream(), children.stream()));
  }

  /** The root tasks, in the order of their creation. */
  List<QualifiedName> roots() {
    return roots.stream().map(Scheduled::name).toList();
  }

  /** A root task, and all that come after it. */
  List<QualifiedName> graph(QualifiedName root) {
    return reach(roots.stream().filter(one -> one.name().equals(root)), any -> true).stream()
        .map(Scheduled::name)
        .toList();
  }

  /** A statement that runs a root task's graph. */
  static SqlScript execution(QualifiedName root) {
    return SqlScript.generated(List.of("EXECUTE TASK " + root + " AWAIT"));
  }

  /**
   * A statement may feed a dynamic table or read one, so the tables are refreshed on both sides of
   * some work. A refresh without new input does nothing.
   */
  SqlScript refreshedAround(SqlScript work) {
    String names = tables.stream().map(table -> table.name().toString()).collect(joining(", "));
    SqlScript refresh =
        SqlScript.generated(
            tables.isEmpty() ? List.of() : List.of("ALTER DYNAMIC TABLE " + names + " REFRESH"));
    return work.parts().isEmpty() ? refresh : refresh.then(work).then(refresh);
  }

  private static SqlScript each(String statement, Stream<Scheduled> objects) {
    return SqlScript.generated(objects.map(one -> statement.formatted(one.name())).toList());
  }

  private static QualifiedName name(ResultTable shown, List<@Nullable Object> row) {
    return QualifiedName.of(
        cell(shown, row, "database_name"),
        cell(shown, row, "schema_name"),
        cell(shown, row, "name"));
  }

  private static String cell(ResultTable shown, List<@Nullable Object> row, String column) {
    return String.valueOf(row.get(shown.columns().indexOf(shown.find(column).orElseThrow())));
  }
}
