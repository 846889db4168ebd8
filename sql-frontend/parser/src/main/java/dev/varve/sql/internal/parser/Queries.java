package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.IndirectColumn;
import dev.varve.sql.internal.syntax.query.Star;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds the nodes of queries. */
final class Queries {
  private Queries() {}

  static boolean isQuery(SqlNode node) {
    return node.isA(SqlKind.QUERY);
  }

  static SqlNode select(
      @Nullable SqlLiteral quantifier,
      List<SqlNode> items,
      @Nullable SqlNode from,
      @Nullable SqlNode where,
      @Nullable SqlNodeList groupBy,
      @Nullable SqlNode having,
      @Nullable SqlNode qualify,
      SqlParserPos at) {
    boolean distinct = quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT;
    SqlNodeList keywords = new SqlNodeList(distinct ? Arrays.asList(quantifier) : List.of(), at);
    return new SqlSelect(
        at,
        keywords,
        new SqlNodeList(items, at),
        from,
        where,
        groupBy,
        having,
        null,
        qualify,
        null,
        null,
        null,
        null);
  }

  /** {@code SELECT items}. */
  static SqlNode select(List<SqlNode> items) {
    return select(null, items, null, null, null, null, null, items.get(0).getParserPosition());
  }

  /** {@code SELECT * FROM table}. */
  static SqlNode selectAll(SqlNode table) {
    SqlParserPos at = table.getParserPosition();
    return select(null, List.of(Star.of(List.of(), at)), table, null, null, null, null, at);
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

  static SqlNode ordered(
      SqlNode query, SqlNodeList order, @Nullable SqlNode offset, @Nullable SqlNode fetch) {
    return order.isEmpty() && offset == null && fetch == null
        ? query
        : new SqlOrderBy(query.getParserPosition(), query, order, offset, fetch);
  }

  /** The keys of ORDER BY ALL: each item of the SELECT by its number. */
  static SqlNodeList allOrdinals(SqlNode query, List<SqlOperator> direction, SqlParserPos at) {
    SqlNode unlimited = query instanceof SqlOrderBy top ? top.query : query;
    if (!(unlimited instanceof SqlSelect select)
        || select.getSelectList().stream().anyMatch(Star.class::isInstance)) {
      throw UnsupportedSyntax.error(
          "ORDER BY ALL without a written list of items", Positions.of(at));
    }
    SqlNodeList keys = new SqlNodeList(at);
    for (int number = 1; number <= select.getSelectList().size(); number++) {
      SqlNode key = Expressions.number(Integer.toString(number), at);
      for (SqlOperator operator : direction) {
        key = Expressions.call(operator, at, key);
      }
      keys.add(key);
    }
    return keys;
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
    rows.add(new SqlBasicCall(SqlStdOperatorTable.ROW, values, at));
  }
}
