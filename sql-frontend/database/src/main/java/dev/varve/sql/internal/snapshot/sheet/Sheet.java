package dev.varve.sql.internal.snapshot.sheet;

import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.snapshot.SnapshotRun;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows whose columns are found by name. Any columns past the fields are not its concern. */
public record Sheet(List<Field> fields, RowBatch rows) {
  public static Sheet of(Output output) {
    return new Sheet(output.fields(), output.rows());
  }

  public int size() {
    return rows.size();
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  public boolean has(String column) {
    return names().contains(column);
  }

  public TypedColumn get(String column) {
    int index = names().indexOf(column);
    if (index < 0) {
      throw UNKNOWN_COLUMN.error(
          "There is no column %s.%s", column, Suggestions.didYouMean(column, names()));
    }
    return new TypedColumn(fields.get(index).type(), rows.column(index));
  }

  public Sheet pick(int[] some) {
    return new Sheet(fields, rows.pick(some));
  }

  /** With these values in the named column, which is added if it is new. */
  public Sheet with(String column, TypedColumn values) {
    int width = fields.size();
    int index = has(column) ? names().indexOf(column) : width;
    List<Field> changed = new ArrayList<>(fields);
    if (index == width) {
      changed.add(new Field(column, values.type()));
    } else {
      changed.set(index, new Field(column, values.type()));
    }
    return new Sheet(
        changed,
        RowBatch.lazy(size(), changed.size(), i -> i == index ? values.cells() : rows.column(i)));
  }

  public Sheet only(List<String> columns) {
    int[] indexes = columns.stream().mapToInt(names()::indexOf).toArray();
    return new Sheet(Arrays.stream(indexes).mapToObj(fields::get).toList(), rows.project(indexes));
  }

  /** As rows with the given fields: matched by name and converted, or null where there is none. */
  public Sheet as(List<Field> target, Formats formats) {
    Column[] columns = new Column[target.size()];
    for (int i = 0; i < columns.length; i++) {
      Field field = target.get(i);
      try {
        columns[i] =
            has(field.name()) ? get(field.name()).as(field.type(), formats) : Column.nulls(size());
      } catch (SqlError e) {
        throw e.inside("column " + field.name());
      }
    }
    return new Sheet(target, RowBatch.of(size(), columns));
  }

  /** A test of whether one of these rows and one of the other's differ in any of the columns. */
  public SnapshotRun.Check differences(Sheet other, List<String> columns, Formats formats) {
    List<Column[]> pairs = columns.stream().map(name -> comparable(name, other, formats)).toList();
    return (row, otherRow) ->
        pairs.stream().anyMatch(pair -> !pair[0].sameCell(row, pair[1], otherRow));
  }

  private Column[] comparable(String column, Sheet other, Formats formats) {
    TypedColumn left = get(column);
    TypedColumn right = other.get(column);
    try {
      SqlType common = left.comparisonType(right);
      return new Column[] {left.comparedAs(common, formats), right.comparedAs(common, formats)};
    } catch (SqlError e) {
      throw e.inside("column " + column);
    }
  }
}
