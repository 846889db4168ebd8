package dev.varve.spark;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;

/** The columns and the header of a {@link HistoryTable}. The manual describes them for users. */
record TableFormat(Shape shape) {
  static final String DELETED = "varve_deleted";

  private static final int VERSION = 1;
  private static final String PREFIX = "varve_";
  private static final String FORMAT = "varve_format";
  private static final String RULES = "varve_rules";

  TableFormat {
    for (StructField field : shape.shown()) {
      checkArgument(
          !isReserved(field.name()),
          "Names that start with %s are the table's own. Rename the column %s.",
          PREFIX,
          field.name());
    }
  }

  static boolean isReserved(String column) {
    return column.toLowerCase(Locale.ROOT).startsWith(PREFIX);
  }

  static String tieBreak(int index) {
    return "varve_tie_break_" + (index + 1);
  }

  List<StructField> fields() {
    List<StructField> fields = new ArrayList<>(shape.shown());
    fields.add(Columns.field(Shape.FROM, shape.time().dataType()));
    fields.add(Columns.field(Shape.TO, shape.time().dataType()));
    fields.add(Columns.field(Kind.COLUMN, StringType));
    fields.add(Columns.field(DELETED, BooleanType));
    for (int i = 0; i < shape.tieBreaks().size(); i++) {
      fields.add(Columns.field(tieBreak(i), shape.tieBreaks().get(i).dataType()));
    }
    fields.add(Columns.field(FORMAT, IntegerType));
    fields.add(Columns.field(RULES, StringType));
    return fields;
  }

  /** The content of a new table. */
  Dataset<Row> header(SparkSession spark) {
    Map<String, Object> cells =
        Map.of(Kind.COLUMN, Kind.HEADER.label(), FORMAT, VERSION, RULES, rules());
    return spark
        .range(1)
        .select(
            fields().stream()
                .map(f -> lit(cells.get(f.name())).cast(f.dataType()).as(f.name()))
                .toArray(Column[]::new));
  }

  /** Fails unless the table is one that this release can read, and gives its rules. */
  static String readHeader(Dataset<Row> table, String name) {
    List<Row> headers =
        List.of(table.columns()).containsAll(List.of(Kind.COLUMN, FORMAT, RULES))
            ? Kind.HEADER.rowsOf(table).select(col(FORMAT), col(RULES)).takeAsList(2)
            : List.of();
    checkState(headers.size() == 1, "%s is not a history table: it needs one header row", name);
    Object version = headers.get(0).get(0);
    checkState(
        Integer.valueOf(VERSION).equals(version),
        "%s has format %s, but this release of Varve reads only format %s",
        name,
        version,
        VERSION);
    return headers.get(0).getString(1);
  }

  /** Fails unless the table was made with these rules and columns, in any order. */
  void requireIn(Dataset<Row> table, String name) {
    String rules = readHeader(table, name);
    Set<String> stored = declarations(Arrays.asList(table.schema().fields()));
    Set<String> given = declarations(fields());
    checkArgument(
        stored.equals(given),
        "The columns of %s are fixed. Only it has %s, and only the batch has %s.",
        name,
        new TreeSet<>(Sets.difference(stored, given)),
        new TreeSet<>(Sets.difference(given, stored)));
    checkArgument(
        rules().equals(rules),
        "%s was made with the rules [%s], and cannot go on with [%s]",
        name,
        rules,
        rules());
  }

  /** The settings on which the stored versions depend. */
  private String rules() {
    return "keys (%s) track (%s) ignore null updates (%s) repeats %s"
        .formatted(
            names(shape.keys()),
            names(shape.tracked()),
            names(shape.inheriting()),
            shape.keepsRepeats() ? "keep" : "merge");
  }

  private static String names(List<StructField> fields) {
    return fields.stream().map(f -> Columns.quoted(f.name())).sorted().collect(joining(", "));
  }

  private static Set<String> declarations(List<StructField> fields) {
    return fields.stream().map(f -> f.name() + " " + f.dataType().catalogString()).collect(toSet());
  }
}
