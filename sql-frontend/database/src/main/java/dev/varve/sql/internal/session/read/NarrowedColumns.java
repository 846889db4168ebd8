package dev.varve.sql.internal.session.read;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.util.function.Supplier;

/** ALTER TABLE lowers a NUMBER's precision if the present rows fit, but past ones may not. */
final class NarrowedColumns {
  private NarrowedColumns() {}

  /** Fails if stored rows, from a commit or later, hold a number that its column no longer can. */
  static void check(SchemaObject<TableDefinition> table, long since, Supplier<RowBatch> stored) {
    for (TableColumn column : table.definition().columns()) {
      if (column.type().kind() == SqlType.Kind.NUMBER
          && table.definition().lineage().wasWider(column, since)) {
        check(table, column, stored.get().column(column.field()));
      }
    }
  }

  private static void check(SchemaObject<?> table, TableColumn column, Column cells) {
    for (int row = 0; row < cells.size(); row++) {
      if (column.type().value(cells.get(row)) instanceof BigDecimal number
          && number.precision() > column.type().precision()) {
        throw HISTORY_UNAVAILABLE.error(
            "The past of %s holds %s in column %s, which is now a %s. Widen the column again.",
            table, number.toPlainString(), column.name(), column.type());
      }
    }
  }
}
