package dev.varve.spark;

import static org.apache.spark.sql.functions.col;

import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** What a row of a {@link HistoryTable} is. */
enum Kind {
  /** The one row that holds the format's number and the rules. */
  HEADER,
  VERSION,
  /** A value or a deletion as it was observed, whether or not a version shows it. */
  OBSERVATION,
  /** The time of a full snapshot. */
  SNAPSHOT;

  static final String COLUMN = "varve_kind";

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  Dataset<Row> rowsOf(Dataset<Row> table) {
    return table.where(col(COLUMN).equalTo(label()));
  }
}
