package dev.varve.testkit.internal.run;

import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a table's columns the roles that a pipeline's fields name, one role to a column. */
public final class ColumnFinder {
  private final TableName name;
  private final ResultTable table;
  private final Places places;
  private final Map<ResultColumn, String> roles = new HashMap<>();

  public ColumnFinder(TableName name, ResultTable table, Places places) {
    this.name = name;
    this.table = table;
    this.places = places;
  }

  public ResultColumn find(String field, String column) {
    return table
        .find(column)
        .orElseThrow(() -> places.mistake(field, table.lacks(name.toString(), column)));
  }

  public ResultColumn claim(String field, String column) {
    ResultColumn found = find(field, column);
    String earlier = roles.put(found, field);
    if (earlier != null) {
      throw places.mistake(field, "The column " + column + " is already used by " + earlier + ".");
    }
    return found;
  }

  public List<ResultColumn> unclaimed() {
    return table.columns().stream().filter(column -> !roles.containsKey(column)).toList();
  }

  public InvalidInput wrongType(String field, ResultColumn column, String wanted) {
    return places.mistake(
        field,
        "The column %s is %s, but must be %s."
            .formatted(column.label(), column.typeName(), wanted));
  }
}
