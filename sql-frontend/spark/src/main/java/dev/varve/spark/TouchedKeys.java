package dev.varve.spark;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;

/** The keys of a batch, as ways to read less of a table. */
final class TouchedKeys {
  /** Up to this many keys are listed in a filter. Of more, it has the least and the greatest. */
  private static final int LISTED = 200;

  private final List<StructField> fields;
  private final Column[] cells;
  private final Dataset<Row> keys;

  TouchedKeys(Feed batch) {
    this.fields = batch.shape().keys();
    this.cells = IntStream.range(0, fields.size()).mapToObj(Feed::at).toArray(Column[]::new);
    this.keys = batch.rows().select(cells);
  }

  /** Of rows in a task's layout, those that have one of the keys. */
  Dataset<Row> among(Dataset<Row> rows) {
    return rows.join(keys, keys.columns(), "left_semi");
  }

  /**
   * A condition on a table's columns that holds for these keys, and perhaps for others. It has only
   * constants, so that a file can be skipped by its statistics.
   */
  Column filter() {
    List<Row> some = keys.distinct().takeAsList(LISTED + 1);
    Column filter = lit(true);
    for (int i = 0; i < fields.size(); i++) {
      int place = i;
      Column column = Columns.named(fields.get(i).name());
      if (some.size() <= LISTED) {
        filter =
            filter.and(column.isin(some.stream().map(k -> constant(k, place, place)).toArray()));
      } else {
        Row range = keys.agg(min(cells[i]), max(cells[i])).head();
        filter = filter.and(column.between(constant(range, 0, i), constant(range, 1, i)));
      }
    }
    return filter;
  }

  private Column constant(Row row, int place, int key) {
    Column packed = lit(row.get(place)).cast(keys.schema().fields()[key].dataType());
    return Carrier.unpack(packed, fields.get(key).dataType());
  }
}
