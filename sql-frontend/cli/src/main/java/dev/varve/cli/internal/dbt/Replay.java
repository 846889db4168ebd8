package dev.varve.cli.internal.dbt;

import com.google.common.collect.Iterables;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A recording as SQL that does what a run of dbt does. A node whose first build differs from its
 * later runs becomes an IF on whether its table exists.
 *
 * @param doubts why the SQL may do something else than dbt; none if every literal is explained
 */
record Replay(SqlScript script, List<String> doubts) {
  private static final String PROJECT_FILE = "dbt_project.yml";
  private static final String ID_LITERAL = "'" + Take.INVOCATION_ID + "'";
  private static final Pattern COMPARED_ID =
      Pattern.compile(
          "(?i)([=<>]|\\b(in|like|from)\\b)[\\s(]*" + ID_LITERAL + "|" + ID_LITERAL + "\\s*[!=<>]");

  /**
   * @param folder the project's, for the places of statements
   */
  static Replay of(Recorder.Recording recording, DbtManifest manifest, Path folder) {
    List<SqlScript.Part> parts = new ArrayList<>();
    Set<String> doubts = new LinkedHashSet<>();
    int number = 0;
    for (String id : nodesOf(recording)) {
      Optional<DbtNode> node = manifest.find(id);
      String file =
          folder.resolve(node.map(DbtNode::file).orElse(PROJECT_FILE)).normalize().toString();
      String prefix = "varve_answer_" + ++number + "_";
      NodeReplay first = new NodeReplay(id, recording.first(), prefix);
      NodeReplay later = new NodeReplay(id, recording.later(), prefix);
      first.doubt().or(later::doubt).ifPresent(doubt -> doubts.add(file + ": " + doubt));
      List<String> statements = later.statements();
      if (!statements.equals(first.statements())) {
        Optional<QualifiedName> table = node.flatMap(DbtNode::relation);
        if (table.isPresent()) {
          statements = List.of(branch(table.get(), statements, first.statements()));
        } else {
          doubts.add(file + ": a hook's statements vary between runs");
        }
      }
      statements.forEach(sql -> parts.add(SqlScript.Part.compiled(sql, file)));
    }
    return new Replay(withRunVariables(parts), List.copyOf(doubts));
  }

  /** In the order in which they run. A node may send nothing in some runs. */
  private static List<String> nodesOf(Recorder.Recording recording) {
    List<String> order = new ArrayList<>();
    for (Take take : Iterables.concat(recording.first(), recording.later())) {
      int next = 0;
      for (String id : take.sent().keySet()) {
        if (!order.contains(id)) {
          order.add(next, id);
        }
        next = order.indexOf(id) + 1;
      }
    }
    return order;
  }

  private static String branch(QualifiedName table, List<String> later, List<String> first) {
    List<String> name = table.parts();
    return """
        BEGIN
        IF (EXISTS (SELECT 1 FROM %s.information_schema.tables WHERE table_schema = %s AND table_name = %s)) THEN
        %s;
        ELSE
        %s;
        END IF;
        END\
        """
        .formatted(
            QualifiedName.quoteIfNeeded(name.get(0)),
            Kind.TEXT.literal(name.get(1)),
            Kind.TEXT.literal(name.get(2)),
            later.isEmpty() ? "NULL" : String.join(";\n", later),
            first.isEmpty() ? "NULL" : String.join(";\n", first));
  }

  /** The run's id stays a constant, unless the SQL compares something with it. */
  private static SqlScript withRunVariables(List<SqlScript.Part> parts) {
    List<String> settings = new ArrayList<>();
    String sql = new SqlScript(parts).text();
    if (sql.contains("$" + NodeReplay.STARTED)) {
      settings.add("SET " + NodeReplay.STARTED + " = SYSDATE()");
    }
    if (COMPARED_ID.matcher(sql).find()) {
      settings.add("SET varve_invocation = UUID_STRING()");
      parts.replaceAll(
          part ->
              SqlScript.Part.compiled(
                  part.text().replace(ID_LITERAL, "$varve_invocation"), part.file()));
    }
    return SqlScript.generated(settings).then(new SqlScript(parts));
  }
}
