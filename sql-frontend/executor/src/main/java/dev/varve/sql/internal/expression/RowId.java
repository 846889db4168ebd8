package dev.varve.sql.internal.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.type.SqlType;
import java.util.HexFormat;
import java.util.List;

/** The id of a derived row: a digest of the values that tell it from the other rows. */
public record RowId(List<Expression> parts) implements Expression {

  private static final int BYTES = 20;

  @Override
  public SqlType type() {
    return TableChanges.ROW_ID.type();
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    Column[] columns = Expression.evaluateAll(parts, input, run);
    ColumnBuilder ids = new ColumnBuilder(input.size());
    for (int row = 0; row < input.size(); row++) {
      Hasher digest = Hashing.sha256().newHasher();
      for (int part = 0; part < columns.length; part++) {
        Object value = parts.get(part).type().value(columns[part].get(row));
        String text = String.valueOf(value);
        digest.putInt(value == null ? -1 : text.length()).putBytes(text.getBytes(UTF_8));
      }
      ids.add(HexFormat.of().formatHex(digest.hash().asBytes(), 0, BYTES));
    }
    return ids.build();
  }

  @Override
  public String toString() {
    return "ROW_ID(" + Expression.list(parts) + ")";
  }
}
