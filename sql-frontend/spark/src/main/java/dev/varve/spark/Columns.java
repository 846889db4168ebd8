package dev.varve.spark;

import static com.google.common.base.Preconditions.checkArgument;
import static org.apache.spark.sql.functions.col;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds columns by name. A name is only ever a name, whatever dots or backticks it holds. */
final class Columns {
  private Columns() {}

  /** The column of exactly this name, or else the one that differs only in case. */
  static StructField find(StructType schema, String name) {
    List<StructField> alike =
        Arrays.stream(schema.fields()).filter(f -> f.name().equalsIgnoreCase(name)).toList();
    List<StructField> exact = alike.stream().filter(f -> f.name().equals(name)).toList();
    List<StructField> found = exact.isEmpty() ? alike : exact;
    checkArgument(
        found.size() == 1,
        "There is %s column '%s' among: %s",
        found.isEmpty() ? "no" : "more than one",
        name,
        String.join(", ", schema.fieldNames()));
    return found.get(0);
  }

  static List<StructField> find(StructType schema, List<String> names) {
    return names.stream().map(name -> find(schema, name)).distinct().toList();
  }

  /** Finds columns whose values Spark's joins and Varve agree are equal or different. */
  static List<StructField> findKeys(StructType schema, List<String> names) {
    List<StructField> keys = find(schema, names);
    for (StructField key : keys) {
      DataType type = key.dataType();
      checkArgument(
          !Cells.isNested(type),
          "The key %s is of type %s. Make a column of each of its parts.",
          key.name(),
          type.sql());
      checkArgument(
          !(type instanceof StringType) || type.sql().equals(DataTypes.StringType.sql()),
          "The key %s is of type %s, but keys are compared byte by byte. Cast it to STRING.",
          key.name(),
          type.sql());
    }
    return keys;
  }

  static Column named(String name) {
    return col(quoted(name));
  }

  static String quoted(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  static StructField field(String name, DataType type) {
    return DataTypes.createStructField(name, type, /* nullable= */ true);
  }
}
