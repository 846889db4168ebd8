package dev.varve.testkit.internal.table;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A column as its driver describes it.
 *
 * @param precision the digits of a number or the length of text; 0 if the driver does not say
 * @param scale the digits after the point, of a number or of seconds
 */
public record ResultColumn(String name, Kind kind, String typeName, int precision, int scale) {
  static List<ResultColumn> listOf(ResultSetMetaData metadata) throws SQLException {
    List<ResultColumn> columns = new ArrayList<>();
    for (int i = 1; i <= metadata.getColumnCount(); i++) {
      String typeName = metadata.getColumnTypeName(i).toUpperCase(Locale.ROOT);
      columns.add(
          new ResultColumn(
              metadata.getColumnLabel(i),
              Kind.of(metadata.getColumnType(i), typeName),
              typeName,
              Math.min(metadata.getPrecision(i), mostDigits(metadata.getColumnType(i))),
              metadata.getScale(i)));
    }
    return List.copyOf(columns);
  }

  /** Some drivers give the precision of an integer type in bits. */
  private static int mostDigits(int jdbcType) {
    return switch (jdbcType) {
      case Types.TINYINT -> 3;
      case Types.SMALLINT -> 5;
      case Types.INTEGER -> 10;
      default -> Integer.MAX_VALUE;
    };
  }

  /** The name as people write it: in lower case, unless its case was their choice. */
  public String label() {
    return name.equals(name.toUpperCase(Locale.ROOT)) ? name.toLowerCase(Locale.ROOT) : name;
  }

  /** The shortest time that a column of times can tell apart, down to a microsecond. */
  public Duration tick() {
    return kind == Kind.DATE
        ? Duration.ofDays(1)
        : Duration.ofNanos(scale >= 6 ? 1000 : scale >= 3 ? 1_000_000 : 1_000_000_000);
  }

  /** A row's values as cells of these columns. One that fits none is left as it is. */
  public static List<@Nullable Object> cells(
      List<ResultColumn> columns, List<? extends @Nullable Object> values) {
    List<@Nullable Object> cells = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      cells.add(columns.get(i).kind().cellIfAny(values.get(i)));
    }
    return cells;
  }

  public static List<String> labels(List<ResultColumn> columns) {
    return columns.stream().map(ResultColumn::label).toList();
  }
}
