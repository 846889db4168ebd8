package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.Pivot;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.query.Unpivot;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;

/** Resolves PIVOT and UNPIVOT, each as the SELECT that it abbreviates. */
final class Pivots {
  // The columns that number and name the copies of a row in UNPIVOT.
  private static final String COPY = "$COPY";
  private static final String LABEL = "$LABEL";

  private final SqlParserPos position;
  private final Scope scope;

  private final BoundTable table;

  /** Names the table, which is resolved already, in the scope. */
  private final SqlNode source;

  private Pivots(SqlNode node, SqlNode source, Scope outer) {
    BoundTable table = outer.resolve(SelectBuilder.allFrom(source));
    String name = nameOf(source, outer);
    this.table = table;
    this.position = node.getParserPosition();
    this.scope = outer.withCte(name, () -> table);
    this.source =
        TableReference.of(new ObjectName.Written(QualifiedName.of(name), Positions.of(node)));
  }

  private static String nameOf(SqlNode source, Scope scope) {
    if (source.getKind() == SqlKind.AS) {
      return ((SqlCall) source).<SqlIdentifier>operand(1).getSimple();
    }
    return source instanceof TableReference table ? scope.nameOf(table.name()).last() : "$SOURCE";
  }

  /** Groups by the other columns, and for each heading aggregates the rows that have its value. */
  static BoundTable pivot(Pivot pivot, Scope scope) {
    Pivots query = new Pivots(pivot, pivot.source(), scope);
    String function = pivot.aggregate().name();
    if (!Set.of("AVG", "COUNT", "MAX", "MIN", "SUM").contains(function)) {
      throw scope.error(
          pivot, INVALID_QUERY.error("PIVOT takes AVG, COUNT, MAX, MIN or SUM, not %s.", function));
    }
    SqlIdentifier measure = (SqlIdentifier) pivot.aggregate().arguments().get(0);
    List<SqlNode> items = query.columnsBut(List.of(measure, pivot.key()));
    SqlNodeList keys = new SqlNodeList(items, query.position);
    for (Pivot.Heading heading : pivot.headings()) {
      ExpressionBinder.constants(scope).rowValue(heading.value(), "PIVOT");
      SqlNode matches = query.call("EQUAL_NULL", pivot.key(), heading.value());
      SqlNode cell =
          query.call(
              function, query.call("IFF", matches, measure, SqlLiteral.createNull(query.position)));
      SqlNode fallback = pivot.fallback();
      items.add(
          SqlValidatorUtil.addAlias(
              fallback == null ? cell : query.call("IFNULL", cell, fallback), heading.name()));
    }
    return query.resolve(new SelectBuilder(items, query.position).from(query.source).groupBy(keys));
  }

  /** Makes a numbered copy of each row for each entry, which shows that entry's name and value. */
  static BoundTable unpivot(Unpivot unpivot, Scope scope) {
    Pivots query = new Pivots(unpivot, unpivot.source(), scope);
    SqlParserPos position = query.position;
    List<SqlNode> copies = new ArrayList<>();
    List<SqlNode> choices = new ArrayList<>(List.of(query.column(COPY)));
    for (Unpivot.Entry entry : unpivot.entries()) {
      SqlNode number = SqlLiteral.createExactNumeric(Integer.toString(copies.size()), position);
      SqlNode name = SqlLiteral.createCharString(entry.name(), position);
      copies.add(SqlStdOperatorTable.ROW.createCall(position, number, name));
      choices.addAll(List.of(number, entry.column()));
    }
    List<SqlIdentifier> columns = Lists.transform(unpivot.entries(), Unpivot.Entry::column);
    query.checkOneKind(columns);
    SqlNode value = query.call("DECODE", choices.toArray(SqlNode[]::new));
    List<SqlNode> items = query.columnsBut(columns);
    items.add(SqlValidatorUtil.addAlias(query.column(LABEL), unpivot.nameColumn()));
    items.add(SqlValidatorUtil.addAlias(value, unpivot.valueColumn()));
    SqlNode numbered =
        SqlStdOperatorTable.AS.createCall(
            position,
            SqlStdOperatorTable.VALUES.createCall(position, copies),
            query.column(COPY),
            query.column(COPY),
            query.column(LABEL));
    SqlNode joined =
        new SqlJoin(
            position,
            query.source,
            SqlLiteral.createBoolean(false, position),
            JoinType.CROSS.symbol(position),
            numbered,
            JoinConditionType.NONE.symbol(position),
            null);
    SqlNode present = SqlStdOperatorTable.IS_NOT_NULL.createCall(position, value);
    BoundTable rows =
        query.resolve(
            new SelectBuilder(items, position)
                .from(joined)
                .where(unpivot.includesNulls() ? null : present));
    return new BoundTable(
        ((LogicalProject) rows.rows()).withHints(List.of(Algebra.UNPIVOTED)), rows.fields());
  }

  private void checkOneKind(List<SqlIdentifier> columns) {
    ExpressionBinder row = new ExpressionBinder(scope, FromColumns.ofRow(table.fields()));
    SqlType first = row.resolve(columns.get(0)).type();
    for (SqlIdentifier column : columns) {
      SqlType type = row.resolve(column).type();
      if (type.kind() != first.kind()) {
        throw scope.error(
            column,
            TYPE_MISMATCH.error(
                "The columns of UNPIVOT need one type, not %s and %s. Cast them in a subquery.",
                first, type));
      }
    }
  }

  private List<SqlNode> columnsBut(List<SqlIdentifier> used) {
    List<String> names = new ArrayList<>(table.names());
    used.forEach(column -> names.remove(Util.last(column.names)));
    return new ArrayList<>(Lists.transform(names, this::column));
  }

  private SqlNode column(String name) {
    return new SqlIdentifier(name, position);
  }

  private SqlNode call(String function, SqlNode... arguments) {
    return FunctionCall.of(function, position, arguments);
  }

  private BoundTable resolve(SelectBuilder select) {
    return scope.resolve(select.build());
  }
}
