package dev.varve.sql.internal.dynamic.refresh;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.AllItems;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.type.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.util.Litmus;

/**
 * Finds the columns that tell the rows of a query apart: the table's primary key, the keys of GROUP
 * BY, or the partition of {@code QUALIFY ROW_NUMBER() OVER (...) = 1}. They decide only whether a
 * change shows as an update, never what the table holds.
 */
public final class QueryKey {
  private QueryKey() {}

  /** The places of the columns. A query that sums up all its rows in one has a key of none. */
  public static Optional<int[]> of(TableDefinition table, SqlNode query, List<Field> fields) {
    return table
        .primaryKey()
        .map(key -> key.fields().stream().mapToInt(table::indexOfField).toArray())
        .or(() -> derive(query, Lists.transform(fields, Field::name)));
  }

  private static Optional<int[]> derive(SqlNode query, List<String> names) {
    if (query instanceof SqlOrderBy ordered) {
      return derive(ordered.query, names);
    } else if (query instanceof SqlWith with) {
      return derive(with.body, names);
    }
    if (!(query instanceof SqlSelect select)) {
      return Optional.empty();
    }
    List<SqlNode> items = Lists.transform(select.getSelectList(), SqlUtil::stripAs);
    return keys(select, items)
        .map(keys -> keys.stream().mapToInt(key -> placeOf(key, items, names)).toArray())
        .filter(places -> Arrays.stream(places).allMatch(place -> place >= 0));
  }

  private static Optional<List<SqlNode>> keys(SqlSelect select, List<SqlNode> items) {
    List<SqlNode> group = select.getGroup() == null ? List.of() : select.getGroup();
    if (!group.isEmpty() && group.get(0) instanceof AllItems) {
      return Optional.of(items.stream().filter(item -> !aggregates(item)).toList());
    }
    if (!group.isEmpty() || items.stream().anyMatch(QueryKey::aggregates)) {
      return Optional.of(group);
    }
    if (select.getQualify() instanceof SqlCall test
        && test.getKind() == SqlKind.EQUALS
        && test.operand(1) instanceof SqlNumericLiteral
        && test.operand(0) instanceof SqlCall over
        && over.getKind() == SqlKind.OVER
        && over.operand(0) instanceof FunctionCall function
        && function.name().equals("ROW_NUMBER")) {
      return Optional.of(over.<SqlWindow>operand(1).getPartitionList());
    }
    return Optional.empty();
  }

  private static boolean aggregates(SqlNode item) {
    if (item.getKind() == SqlKind.OVER || item.isA(SqlKind.QUERY)) {
      return false;
    }
    return QueryShape.summarizes(item)
        || SyntaxTrees.children(item).stream().anyMatch(QueryKey::aggregates);
  }

  private static int placeOf(SqlNode key, List<SqlNode> items, List<String> names) {
    if (key instanceof SqlNumericLiteral ordinal) {
      int place = ordinal.intValue(false) - 1;
      return place < names.size() ? place : -1;
    }
    boolean hasStar = items.stream().anyMatch(Star.class::isInstance);
    int place =
        hasStar ? -1 : Iterables.indexOf(items, item -> item.equalsDeep(key, Litmus.IGNORE));
    return place < 0 && key instanceof SqlIdentifier column
        ? names.indexOf(Iterables.getLast(column.names))
        : place;
  }
}
