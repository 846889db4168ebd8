package dev.varve.sql.internal.session.result;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of a listing, each with the way to read its Java value off a listed item. */
public final class ListingColumns<T> {
  private final List<Field> fields = new ArrayList<>();
  private final List<Function<? super T, ? extends @Nullable Object>> readers = new ArrayList<>();

  @CanIgnoreReturnValue
  public ListingColumns<T> column(
      String name, SqlType type, Function<? super T, ? extends @Nullable Object> reader) {
    fields.add(new Field(name, type));
    readers.add(reader);
    return this;
  }

  @CanIgnoreReturnValue
  public ListingColumns<T> text(String name, Function<? super T, @Nullable String> reader) {
    return column(name, SqlType.VARCHAR, reader);
  }

  /** The reader gives an Integer, a Long or a whole BigDecimal. */
  @CanIgnoreReturnValue
  public ListingColumns<T> number(String name, Function<? super T, @Nullable Number> reader) {
    return column(name, SqlType.INTEGER, reader);
  }

  @CanIgnoreReturnValue
  public ListingColumns<T> time(String name, Function<? super T, @Nullable Instant> reader) {
    return column(name, SqlType.TIMESTAMP_LTZ, reader);
  }

  /** A row for each item. */
  public Output of(Collection<? extends T> items) {
    Column[] columns = new Column[fields.size()];
    for (int index = 0; index < columns.length; index++) {
      ColumnBuilder column = new ColumnBuilder(items.size());
      for (T item : items) {
        column.add(fields.get(index).type().cell(readers.get(index).apply(item)));
      }
      columns[index] = column.build();
    }
    return Output.of(List.copyOf(fields), RowBatch.of(items.size(), columns));
  }
}
