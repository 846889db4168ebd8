package dev.varve.sql.internal.parser;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import dev.varve.sql.internal.name.ReservedWords;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Positions;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.jspecify.annotations.Nullable;

/** Snowflake's rules for the names of the columns of tables and views. */
final class ColumnNaming {
  private ColumnNaming() {}

  /** The name, if a column can have it. */
  static Name checked(Name name) {
    if (ReservedWords.isCallWithoutParentheses(name.text())) {
      throw INVALID_DEFINITION
          .error("%s is a function, and cannot name a column. Choose another name.", name.text())
          .at(name.position());
    }
    return name;
  }

  /** Checks the names that a query gives to a table or a view, unless columns are declared. */
  static void checkQuery(@Nullable SqlNode query, List<?> declaredColumns) {
    if (query == null || !declaredColumns.isEmpty()) {
      return;
    }
    SqlNode first = query;
    while (first instanceof SqlOrderBy
        || first instanceof SqlWith
        || first.isA(SqlKind.SET_QUERY)) {
      first = first instanceof SqlWith with ? with.body : ((SqlCall) first).operand(0);
    }
    if (first instanceof SqlSelect select) {
      select.getSelectList().forEach(ColumnNaming::checkItem);
    }
  }

  private static void checkItem(SqlNode item) {
    if (item.getKind() != SqlKind.AS) {
      return;
    }
    SqlIdentifier alias = ((SqlCall) item).operand(1);
    if (QueryBuilder.isTitle(alias, item)) {
      throw INVALID_DEFINITION
          .error("This expression needs a name to become a column. Add AS and a name after it.")
          .at(Positions.of(item));
    }
    checked(new Name(alias.getSimple(), Positions.of(alias)));
  }
}
