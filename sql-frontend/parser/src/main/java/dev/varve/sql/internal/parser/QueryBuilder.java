package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.IndirectColumn;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.query.UnionByName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds the nodes of queries. */
final class QueryBuilder {
  private QueryBuilder() {}

  static boolean isQuery(SqlNode node) {
    return node.isA(SqlKind.QUERY);
  }

  /** {@code SELECT items}. */
  static SqlNode select(List<SqlNode> items) {
    return new SelectBuilder(items, items.get(0).getParserPosition()).build();
  }

  static SqlNode aliased(SqlNode node, SqlIdentifier alias, @Nullable SqlNodeList columns) {
    List<SqlNode> operands = new ArrayList<>(List.of(node, alias));
    if (columns != null) {
      operands.addAll(columns);
    }
    return new SqlBasicCall(SqlStdOperatorTable.AS, operands, node.getParserPosition());
  }

  /** A select item without an alias. Unless it is a column, its text in upper case names it. */
  static SqlNode titled(SqlNode item, String text) {
    if (item instanceof SqlIdentifier || item instanceof IndirectColumn) {
      return item;
    }
    return aliased(
        item, new SqlIdentifier(text.toUpperCase(Locale.ROOT), item.getParserPosition()), null);
  }

  /** Whether the alias of a select item is one that {@link #titled} made up. */
  static boolean isTitle(SqlIdentifier alias, SqlNode item) {
    return alias.getParserPosition().equals(item.getParserPosition());
  }

  /** The query of a CTE. */
  static SqlNode cteBody(SqlNode query) {
    if (query.getKind() == SqlKind.VALUES) {
      throw ErrorCode.INVALID_QUERY
          .error("A CTE cannot be a bare VALUES. Write SELECT * FROM VALUES (...).")
          .at(Positions.of(query));
    }
    return query;
  }

  static SqlNode ordered(
      SqlNode query, SqlNodeList order, @Nullable SqlNode offset, @Nullable SqlNode fetch) {
    return order.isEmpty() && offset == null && fetch == null
        ? query
        : new SqlOrderBy(query.getParserPosition(), query, order, offset, fetch);
  }

  /** The UNION that was just read, with BY NAME after it. */
  static SqlOperator byName(SqlOperator operator, Position at) {
    if (operator.getKind() != SqlKind.UNION) {
      throw ErrorCode.SYNTAX_ERROR.error("Only a UNION can be BY NAME.").at(at);
    }
    return ((SqlSetOperator) operator).isAll() ? UnionByName.ALL : UnionByName.DISTINCT;
  }

  /** The query for the values of a PIVOT on ANY. */
  static SqlNode distinctKeys(SqlNode source, SqlIdentifier key, @Nullable SqlNodeList order) {
    SqlParserPos at = key.getParserPosition();
    SqlNodeList keys = new SqlNodeList(List.of(key), at);
    SqlNode groups = new SelectBuilder(keys, at).from(source).groupBy(keys).build();
    return new SqlOrderBy(at, groups, order == null ? keys : order, null, null);
  }

  /** Checks a subquery for the values of a PIVOT. */
  static void checkKeys(SqlNode query) {
    if (query instanceof SqlOrderBy ordered
        && !ordered.orderList.isEmpty()
        && ordered.query instanceof SqlSelect select
        && !select.isDistinct()) {
      throw ErrorCode.INVALID_QUERY
          .error("With ORDER BY, the subquery of PIVOT needs SELECT DISTINCT.")
          .at(Positions.of(query));
    }
  }

  /** Slips an ORDER BY under the TOP of the SELECT that it belongs to. */
  static SqlNode orderedBeforeTop(
      SqlOrderBy top, SqlNodeList order, @Nullable SqlNode offset, @Nullable SqlNode fetch) {
    if (offset != null || fetch != null) {
      throw ErrorCode.SYNTAX_ERROR
          .error("A SELECT takes either TOP or LIMIT, not both.")
          .at(Positions.of(top));
    }
    return ordered(top.query, order, null, top.fetch);
  }

  static void addRow(List<SqlNode> rows, List<SqlNode> values, SqlParserPos at) {
    int width = rows.isEmpty() ? values.size() : ((SqlCall) rows.get(0)).operandCount();
    if (values.size() != width) {
      throw ErrorCode.INVALID_QUERY
          .error(
              "The rows of VALUES differ in width: row 1 has %d and row %d has %d.",
              width, rows.size() + 1, values.size())
          .at(Positions.of(at));
    }
    if (rows.size() == StatementLimits.ROWS_OF_VALUES) {
      throw ErrorCode.LIMIT_EXCEEDED
          .error(
              "VALUES can have at most %,d rows. Split them, or load them with COPY INTO.",
              StatementLimits.ROWS_OF_VALUES)
          .at(Positions.of(at));
    }
    rows.add(new SqlBasicCall(SqlStdOperatorTable.ROW, values, at));
  }
}
