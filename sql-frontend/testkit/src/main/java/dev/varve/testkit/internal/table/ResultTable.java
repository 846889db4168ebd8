package dev.varve.testkit.internal.table;

import dev.varve.sql.internal.error.Suggestions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole result of a query, as cells. */
public record ResultTable(List<ResultColumn> columns, List<List<@Nullable Object>> rows) {
  public static ResultTable query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<ResultColumn> columns = ResultColumn.listOf(result.getMetaData());
      List<List<@Nullable Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<@Nullable Object> row = new ArrayList<>(columns.size());
        for (ResultColumn column : columns) {
          row.add(column.kind().read(result, row.size() + 1));
        }
        rows.add(row);
      }
      return new ResultTable(columns, rows);
    }
  }

  /** The column that SQL would mean by a name, or failing that, one that differs only in case. */
  public Optional<ResultColumn> find(String name) {
    if (name.length() > 2 && name.startsWith("\"") && name.endsWith("\"")) {
      String exact = name.substring(1, name.length() - 1).replace("\"\"", "\"");
      return columns.stream().filter(column -> column.name().equals(exact)).findFirst();
    }
    String folded = name.toUpperCase(Locale.ROOT);
    return Stream.concat(
            columns.stream().filter(column -> column.name().equals(folded)),
            columns.stream().filter(column -> column.name().equalsIgnoreCase(name)))
        .findFirst();
  }

  /** The sentences that tell someone that this table, which they know by a name, lacks a column. */
  public String lacks(String table, String column) {
    List<String> names = columns.stream().map(ResultColumn::name).toList();
    String suggestion = Suggestions.didYouMean(column, names);
    String all = " It has " + String.join(", ", ResultColumn.labels(columns)) + ".";
    return table + " has no column " + column + "." + (suggestion.isEmpty() ? all : suggestion);
  }

  /** The same rows, with only these columns. */
  public ResultTable select(List<ResultColumn> wanted) {
    List<String> names = columns.stream().map(ResultColumn::name).toList();
    int[] places = wanted.stream().map(ResultColumn::name).mapToInt(names::indexOf).toArray();
    List<List<@Nullable Object>> selected = new ArrayList<>(rows.size());
    for (List<@Nullable Object> row : rows) {
      List<@Nullable Object> cells = new ArrayList<>(places.length);
      for (int place : places) {
        cells.add(row.get(place));
      }
      selected.add(cells);
    }
    return new ResultTable(wanted, selected);
  }
}
