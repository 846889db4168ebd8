package dev.varve.sql.internal.operator;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Draws operators as an indented tree. A shared result is drawn once, where it is first read. */
public final class Explanation {
  private final List<String> lines = new ArrayList<>();
  private final Set<Operator> drawn = Sets.newIdentityHashSet();

  private Explanation() {}

  /** The lines for a plan's root, followed by its subqueries. */
  public static List<String> of(Operator root, Map<String, Operator> subqueries) {
    Explanation explanation = new Explanation();
    explanation.draw(root, "");
    subqueries.forEach(
        (name, subquery) -> {
          explanation.lines.add(name);
          explanation.draw(subquery, "  ");
        });
    return explanation.lines;
  }

  /** The end of the line of an operator that may probe these indexes. */
  public static String probes(Set<String> indexes) {
    return indexes.isEmpty() ? "" : "; probes an index on " + String.join(", ", indexes);
  }

  private void draw(Operator operator, String indent) {
    if (operator instanceof Spool && !drawn.add(operator)) {
      lines.add(indent + operator.describe() + ", as above");
      return;
    }
    lines.add(indent + operator.describe());
    operator.inputs().forEach(input -> draw(input, indent + "  "));
  }
}
