package dev.varve.sql.internal.statement.control;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** RESULT_SCAN: what an earlier statement gave, as a table. */
final class ResultScan {
  private ResultScan() {}

  /** Takes a query id, or an index as LAST_QUERY_ID does; with neither, the last statement. */
  static Output call(List<Value> positional, Map<String, Value> named, StatementContext context) {
    if (positional.size() > 1 || !named.isEmpty()) {
      throw INVALID_ARGUMENT.error("RESULT_SCAN takes one argument, a query id.");
    }
    Value argument = positional.isEmpty() ? Value.of(-1) : positional.get(0);
    Object id =
        argument.type().kind() == SqlType.Kind.NUMBER
                && argument.castTo(SqlType.number(9, 0), context.settings()).cell()
                    instanceof Long index
            ? context.session().lastQueryId(index.intValue())
            : argument.cell();
    if (!(id instanceof String text)) {
      throw INVALID_ARGUMENT.error("RESULT_SCAN was given %s, which names no statement.", argument);
    }
    Output result = context.resultOf(text);
    return Output.of(withDistinctNames(result.fields()), result.rows());
  }

  /** A name that an earlier column has takes the first free suffix: ID, ID_1, ID_2. */
  private static List<Field> withDistinctNames(List<Field> fields) {
    Set<String> taken = new HashSet<>();
    List<Field> distinct = new ArrayList<>();
    for (Field field : fields) {
      String name = field.name();
      for (int suffix = 1; !taken.add(name); suffix++) {
        name = field.name() + "_" + suffix;
      }
      distinct.add(new Field(name, field.type()));
    }
    return distinct;
  }
}
