package dev.varve.sql.internal.scripting;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;

/** What a block or a procedure returns. */
sealed interface Returned {
  record Table(Output rows) implements Returned {}

  record Scalar(Value value) implements Returned {
    Output asRow(String column) {
      SqlType type = value.type().kind() == SqlType.Kind.NULL ? SqlType.VARCHAR : value.type();
      return Output.of(
          List.of(new Field(column, type)), RowBatch.of(1, Column.repeat(value.cell(), 1)));
    }
  }
}
