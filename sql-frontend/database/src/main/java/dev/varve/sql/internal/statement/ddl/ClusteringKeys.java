package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Checks a CLUSTER BY clause, which has no other effect. */
final class ClusteringKeys {
  private ClusteringKeys() {}

  static void check(Option clause, SchemaObject<?> table, StatementContext context) {
    try {
      SqlNode list = Parser.parseExpression(clause.text().replaceFirst("(?i)^LINEAR", ""));
      List<SqlNode> keys =
          list.getKind() == SqlKind.ROW ? ((SqlCall) list).getOperandList() : List.of(list);
      SqlNode query =
          new SelectBuilder(keys, list.getParserPosition())
              .from(TableReference.of(new ObjectName.Written(table.name(), clause.position())))
              .build();
      for (Field key : context.rehearsal().plan(query).fields()) {
        if (key.type().isSemiStructured()) {
          throw INVALID_DEFINITION.error(
              "A key cannot be of type %s. Cast a part of it, as in v:id::NUMBER.", key.type());
        }
      }
    } catch (SqlError e) {
      throw e.inside("CLUSTER BY").at(clause.position());
    }
  }
}
