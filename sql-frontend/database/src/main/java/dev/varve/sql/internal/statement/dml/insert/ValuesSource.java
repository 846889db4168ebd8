package dev.varve.sql.internal.statement.dml.insert;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.statement.dml.table.Assignment;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns the entries of VALUES into a table's rows.
 *
 * <p>Each entry is cast straight to its column. Two things look across rows, as in Snowflake: the
 * numbers of a column share one scale, which shows when they become text; and the first value of a
 * column says what later text must spell, so {@code (3), ('d')} fails even for a text column.
 */
final class ValuesSource implements Insert.Source {
  private final WriteTarget target;
  private final ValuesList values;
  private final int[] indexes;

  ValuesSource(WriteTarget target, List<Name> columns, ValuesList values) {
    this.target = target;
    this.values = values;
    indexes = target.insertedIndexes(columns, values.width(), values.position(0, 0));
  }

  @Override
  public RowBatch rows() {
    Column[] cells = new Column[indexes.length];
    Arrays.setAll(cells, this::cells);
    return target.writer.complete(indexes, RowBatch.of(values.size(), cells));
  }

  @Override
  public List<String> explain(String action) {
    return PreparedWrite.explanation(action, values.plans());
  }

  private Column cells(int column) {
    Value[] entries = values.column(column);
    int defaultCount = 0;
    SqlType guide = SqlType.NULL;
    int scale = 0;
    for (Value entry : entries) {
      if (entry == null) {
        defaultCount++;
      } else {
        guide = guide.kind() == SqlType.Kind.NULL ? entry.type() : guide;
        scale = isNumber(entry.type()) ? Math.max(scale, entry.type().scale()) : scale;
      }
    }
    Column defaults = target.writer.defaults(indexes[column], defaultCount);
    Map<SqlType, UnaryOperator<@Nullable Object>> casts = new HashMap<>(4);
    ColumnBuilder cells = new ColumnBuilder(entries.length);
    for (int row = 0, nextDefault = 0; row < entries.length; row++) {
      Value entry = entries[row];
      if (entry == null) {
        cells.addFrom(defaults, nextDefault++);
        continue;
      }
      UnaryOperator<@Nullable Object> cast = casts.get(entry.type());
      if (cast == null) {
        cast = cast(entry.type(), guide, scale, row, column);
        casts.put(entry.type(), cast);
      }
      try {
        cells.add(cast.apply(entry.cell()));
      } catch (SqlError e) {
        throw Assignment.inColumn(e, target.columns().get(indexes[column]), target.table)
            .at(values.position(row, column));
      }
    }
    return cells.build();
  }

  private UnaryOperator<@Nullable Object> cast(
      SqlType type, SqlType guide, int scale, int row, int column) {
    Formats formats = target.context.settings();
    Position position = values.position(row, column);
    boolean toText = target.columns().get(indexes[column]).type().kind() == SqlType.Kind.VARCHAR;
    if (toText && isNumber(type) && type.scale() < scale) {
      SqlType shared = SqlType.number(type.leadingDigits() + scale, scale);
      Cast rescale = Cast.of(type, shared);
      Assignment print = target.assignment(shared, indexes[column], position);
      return cell -> print.applyToCell(rescale.apply(cell, formats), formats);
    }
    Assignment assignment = target.assignment(type, indexes[column], position);
    if (toText && type.kind() == SqlType.Kind.VARCHAR && guide.kind() != type.kind()) {
      Cast spelling = Cast.of(type, guide.widened());
      return cell -> {
        spelling.apply(cell, formats);
        return assignment.applyToCell(cell, formats);
      };
    }
    return cell -> assignment.applyToCell(cell, formats);
  }

  private static boolean isNumber(SqlType type) {
    return type.kind() == SqlType.Kind.NUMBER;
  }
}
