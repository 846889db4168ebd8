package dev.varve.sql.internal.statement.dml.table;

import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * A statement whose target is locked and whose queries are planned, but which has read and written
 * nothing yet.
 */
public interface PreparedWrite {
  String INSERTED = "number of rows inserted";
  String UPDATED = "number of rows updated";
  String DELETED = "number of rows deleted";

  Output run();

  /** The fields that {@link #run} gives. */
  List<Field> fields();

  List<String> explain();

  /** The lines of EXPLAIN for an action that is fed by some plans. */
  static List<String> explanation(String action, List<Plan> inputs) {
    List<String> lines = new ArrayList<>();
    lines.add(action);
    inputs.forEach(plan -> plan.explain().forEach(line -> lines.add("  " + line)));
    return lines;
  }
}
