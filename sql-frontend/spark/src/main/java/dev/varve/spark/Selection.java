package dev.varve.spark;

import java.util.List;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Some columns by name, or all but some. */
record Selection(boolean inverted, List<String> names) {
  static Selection of(String... names) {
    return new Selection(false, List.of(names));
  }

  static Selection allBut(String... names) {
    return new Selection(true, List.of(names));
  }

  /** The chosen candidates, in their order. Each name must be a column of the schema. */
  List<StructField> among(List<StructField> candidates, StructType schema) {
    List<StructField> named = Columns.find(schema, names);
    return candidates.stream().filter(field -> named.contains(field) != inverted).toList();
  }
}
