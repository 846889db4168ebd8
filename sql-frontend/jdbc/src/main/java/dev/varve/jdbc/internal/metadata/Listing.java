package dev.varve.jdbc.internal.metadata;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.jdbc.internal.result.JdbcResultSet;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds a result set of metadata. */
final class Listing {
  private final List<Field> fields = new ArrayList<>();
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** Takes names with spaces between them. One ends in # for a number, in ? for a boolean. */
  Listing(String columns) {
    for (String column : columns.split(" ", -1)) {
      SqlType type =
          column.endsWith("#")
              ? SqlType.INTEGER
              : column.endsWith("?") ? SqlType.BOOLEAN : SqlType.VARCHAR;
      fields.add(
          new Field(
              type.equals(SqlType.VARCHAR) ? column : column.substring(0, column.length() - 1),
              type));
    }
  }

  /** Adds a row of Java values. Columns past the last value are NULL. */
  void add(@Nullable Object... values) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      cells.add(i < values.length ? fields.get(i).type().cell(values[i]) : null);
    }
    rows.add(cells);
  }

  /** The rows, ordered by the named columns, which hold no NULL. */
  ResultSet toResultSet(String... order) {
    List<String> names = fields.stream().map(Field::name).toList();
    // Sorting is stable, so sorting by the last column first leaves the rows ordered by all.
    for (int i = order.length - 1; i >= 0; i--) {
      int index = names.indexOf(order[i]);
      rows.sort(
          Comparator.comparing(
              row -> Objects.requireNonNull(row.get(index)), fields.get(index).type()::compare));
    }
    return JdbcResultSet.detached(fields, RowBatch.ofCells(fields.size(), rows));
  }
}
