package dev.varve.testkit.internal.table;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A change to a table's rows. It runs with bound cells, and can be spelt with constants. */
public final class Write {
  /** Makes the statement, given the SQL for each cell of each row. */
  private final Function<List<List<String>>, String> statement;

  private final List<ResultColumn> columns;
  private final List<List<@Nullable Object>> rows;

  private Write(
      List<ResultColumn> columns,
      List<List<@Nullable Object>> rows,
      Function<List<List<String>>, String> statement) {
    this.columns = columns;
    this.rows = rows;
    this.statement = statement;
  }

  public static Write insert(
      TableName table, List<ResultColumn> columns, List<List<@Nullable Object>> rows) {
    String into =
        "INSERT INTO " + table + columns.stream().map(table::sql).collect(joining(", ", " (", ")"));
    // PARSE_JSON is not allowed in VALUES.
    boolean selects = columns.stream().anyMatch(column -> column.kind() == Kind.JSON);
    return new Write(
        columns,
        rows,
        cells -> {
          List<String> lists = cells.stream().map(row -> String.join(", ", row)).toList();
          return selects
              ? into + "\n  SELECT " + String.join("\n  UNION ALL SELECT ", lists)
              : into + " VALUES\n  (" + String.join("),\n  (", lists) + ")";
        });
  }

  /**
   * Sets the columns of the row with a key. The row holds the key's cells first. With no key, it
   * sets every row.
   */
  public static Write update(
      TableName table, List<ResultColumn> columns, int keySize, List<@Nullable Object> row) {
    int setSize = columns.size() - keySize;
    List<ResultColumn> keyLast = rotated(columns, keySize);
    return new Write(
        keyLast,
        List.of(rotated(row, keySize)),
        cells -> {
          List<String> pairs = equations(table, keyLast, cells.get(0));
          return "UPDATE %s SET %s%s%s"
              .formatted(
                  table,
                  String.join(", ", pairs.subList(0, setSize)),
                  keySize == 0 ? "" : " WHERE ",
                  String.join(" AND ", pairs.subList(setSize, pairs.size())));
        });
  }

  /** Deletes the rows with a key; with no key columns, all rows. */
  public static Write delete(TableName table, List<ResultColumn> key, List<@Nullable Object> row) {
    return new Write(
        key,
        List.of(row),
        cells ->
            "DELETE FROM %s%s%s"
                .formatted(
                    table,
                    key.isEmpty() ? "" : " WHERE ",
                    String.join(" AND ", equations(table, key, cells.get(0)))));
  }

  /** Returns whether any row was written. */
  public boolean run(Connection connection) throws SQLException {
    try (PreparedStatement prepared =
        connection.prepareStatement(statement.apply(List.of(expressions(column -> "?"))))) {
      for (List<@Nullable Object> row : rows) {
        for (int i = 0; i < columns.size(); i++) {
          columns.get(i).kind().bind(prepared, i + 1, row.get(i));
        }
        if (rows.size() == 1) {
          return prepared.executeUpdate() > 0;
        }
        prepared.addBatch();
      }
      return Arrays.stream(prepared.executeBatch()).anyMatch(count -> count != 0);
    }
  }

  /** The statement with constants, in Varve's SQL. */
  @Override
  public String toString() {
    return statement.apply(
        rows.stream()
            .map(row -> expressions(i -> columns.get(i).kind().literal(row.get(i))))
            .toList());
  }

  private List<String> expressions(IntFunction<String> cell) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> typed(columns.get(i), cell.apply(i)))
        .toList();
  }

  private static String typed(ResultColumn column, String sql) {
    return column.kind() == Kind.JSON ? "PARSE_JSON(" + sql + ")::" + column.typeName() : sql;
  }

  private static List<String> equations(
      TableName table, List<ResultColumn> columns, List<String> cells) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> table.sql(columns.get(i)) + " = " + cells.get(i))
        .toList();
  }

  private static <T extends @Nullable Object> List<T> rotated(List<T> items, int first) {
    List<T> rotated = new ArrayList<>(items.subList(first, items.size()));
    rotated.addAll(items.subList(0, first));
    return rotated;
  }
}
