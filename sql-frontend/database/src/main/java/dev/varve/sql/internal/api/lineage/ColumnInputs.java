package dev.varve.sql.internal.api.lineage;

import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.statement.Ddl;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlCase;

/** What some statements put into each column. These are hints, found by name. */
public final class ColumnInputs {
  private static final Pattern FILE_FACT = Pattern.compile("METADATA\\$(FILE.*|START_SCAN_TIME)");

  private final Origins origins;
  private final Set<ColumnPath> counters = new HashSet<>(Set.of(ColumnPath.of("NEXTVAL")));

  ColumnInputs(List<Outline> outlines, Origins origins) {
    this.origins = origins;
    for (Outline outline : outlines) {
      if (outline.statement instanceof Ddl.CreateTable create) {
        create.elements().columns().stream()
            .filter(column -> column.identity() != null)
            .forEach(column -> counters.add(ColumnPath.of(column.name().text())));
      }
    }
  }

  /** Whether a column has another's name, or is given its value. */
  public boolean comesFrom(String column, ColumnPath other) {
    return origins.of(column).contains(other);
  }

  /** Whether a column is given the number of an AUTOINCREMENT column or a sequence. */
  public boolean holdsDrawnNumber(String column) {
    return !Collections.disjoint(origins.of(column), counters);
  }

  /** Whether a column is given a CASE or an IFF that names a column of its own name. */
  public boolean isScreened(String column) {
    return origins.isGiven(
        column,
        value ->
            (value instanceof SqlCase
                    || (value instanceof FunctionCall call && call.name().equals("IFF")))
                && SyntaxTrees.nodes(value).stream()
                    .anyMatch(
                        node ->
                            node instanceof SqlIdentifier name
                                && Origins.last(name).equals(column)));
  }

  /** Whether a column is given ROW_NUMBER, a rank, or one more than something. */
  public boolean isCounted(String column) {
    return origins.isGiven(
        column, value -> SyntaxTrees.nodes(value).stream().anyMatch(ColumnInputs::counts));
  }

  /** Whether a column is given a fact about a staged file, such as its name or a row's number. */
  public boolean describesFile(String column) {
    return origins.isGiven(
        column,
        value ->
            SyntaxTrees.nodes(value).stream()
                .anyMatch(
                    node ->
                        node instanceof SqlIdentifier name
                            && FILE_FACT.matcher(Origins.last(name)).matches()));
  }

  /** Whether a column is given a stream's METADATA$ACTION as it is. */
  public boolean recordsActions(String column) {
    return origins.of(column).contains(ColumnPath.of("METADATA$ACTION"));
  }

  private static boolean counts(SqlNode node) {
    return node instanceof FunctionCall call
        && (call.name().matches("ROW_NUMBER|(DENSE_)?RANK")
            || (call.name().equals("+")
                && call.arguments().stream()
                    .anyMatch(
                        one -> ColumnUses.constant(one).equals(Optional.of(BigDecimal.ONE)))));
  }
}
