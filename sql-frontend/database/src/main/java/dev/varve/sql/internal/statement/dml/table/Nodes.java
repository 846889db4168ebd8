package dev.varve.sql.internal.statement.dml.table;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.syntax.query.TableReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds the queries of APPLY and of INSERT's VALUES, and inspects expressions. */
public final class Nodes {
  private static final SqlParserPos NOWHERE = SqlParserPos.ZERO;

  private Nodes() {}

  /** {@code SELECT expressions FROM from}, under names that nothing can refer to. */
  public static SqlNode select(List<SqlNode> items, @Nullable SqlNode from) {
    SqlNodeList list = new SqlNodeList(NOWHERE);
    for (SqlNode item : items) {
      checkOfOneRow(item);
      list.add(item instanceof Star ? item : as(item, "$VALUE " + list.size()));
    }
    return new SelectBuilder(list, NOWHERE).from(from).build();
  }

  /** A query as a FROM item. For {@code SELECT * FROM t} that is t, whose name stays usable. */
  public static SqlNode asFromItem(SqlNode query) {
    if (query instanceof SqlSelect select
        && select.getFrom() instanceof TableReference table
        && select.getSelectList().size() == 1
        && select.getSelectList().get(0) instanceof Star star
        && star.isBare()
        && !select.isDistinct()
        && Stream.of(select.getWhere(), select.getGroup(), select.getHaving(), select.getQualify())
            .allMatch(Objects::isNull)) {
      return table;
    }
    return query;
  }

  public static SqlNode star() {
    return Star.of(List.of(), NOWHERE);
  }

  private static SqlNode as(SqlNode node, String name) {
    SqlParserPos position = node.getParserPosition();
    return SqlStdOperatorTable.AS.createCall(position, node, new SqlIdentifier(name, position));
  }

  public static SqlNode searchedCase(
      List<SqlNode> conditions, List<SqlNode> results, SqlNode otherwise) {
    if (conditions.isEmpty()) {
      return otherwise;
    }
    return new SqlCase(
        conditions.get(0).getParserPosition(),
        null,
        new SqlNodeList(conditions, NOWHERE),
        new SqlNodeList(results, NOWHERE),
        otherwise);
  }

  public static SqlNode number(int value) {
    return SqlLiteral.createExactNumeric(Integer.toString(value), NOWHERE);
  }

  public static SqlNode nullLiteral() {
    return SqlLiteral.createNull(NOWHERE);
  }

  public static boolean isDefault(SqlNode value) {
    return value.getKind() == SqlKind.DEFAULT;
  }

  /** The columns that an expression names, outside its subqueries. */
  public static List<SqlIdentifier> columnsIn(SqlNode expression) {
    List<SqlIdentifier> found = new ArrayList<>();
    for (SqlNode node : partsOf(expression)) {
      if (node instanceof SqlIdentifier identifier) {
        found.add(identifier);
      }
    }
    return found;
  }

  /** Whether a condition is made of literals and operators alone, as {@code 1 = 1} is. */
  public static boolean isConstant(SqlNode condition) {
    return partsOf(condition).stream()
        .allMatch(
            node ->
                node instanceof SqlLiteral
                    || node.isA(SqlKind.COMPARISON)
                    || node.isA(Set.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT)));
  }

  /** The select list that an expression is put in would allow more than its own clause does. */
  private static void checkOfOneRow(SqlNode expression) {
    for (SqlNode node : partsOf(expression)) {
      if (node.getKind() == SqlKind.OVER
          || (node instanceof FunctionCall call && Functions.aggregate(call.name()).isPresent())) {
        throw INVALID_QUERY
            .error("An aggregate or window function cannot stand here. Move it into a subquery.")
            .at(Positions.of(node));
      }
    }
  }

  /** An expression and all that is in it, level by level, without looking into queries. */
  private static List<SqlNode> partsOf(SqlNode expression) {
    List<SqlNode> parts = new ArrayList<>(List.of(expression));
    for (int i = 0; i < parts.size(); i++) {
      SqlNode node = parts.get(i);
      if (node instanceof SqlNodeList list) {
        parts.addAll(list);
      } else if (node instanceof SqlCall call && !call.isA(SqlKind.QUERY)) {
        call.getOperandList().stream().filter(Objects::nonNull).forEach(parts::add);
      }
    }
    return parts;
  }
}
