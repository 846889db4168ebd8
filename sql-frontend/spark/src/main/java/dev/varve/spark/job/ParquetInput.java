package dev.varve.spark.job;

import static java.util.Objects.requireNonNull;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT96;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.TimestampNTZType;

import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;

/** Reads Parquet files with Spark's own reader. A line is a row. */
final class ParquetInput {
  private ParquetInput() {}

  static Input open(SparkSession spark, List<DataFile> files, Configuration hadoop)
      throws IOException {
    Map<Path, Integer> places = new HashMap<>();
    for (DataFile file : files) {
      if (places.putIfAbsent(file.path(), places.size()) != null) {
        throw new BadInput("%s is named twice.", file.name());
      }
      if (file.path().getName().matches("[._].*")) {
        throw new BadInput("Spark passes over a file with a name like %s. Rename it.", file.name());
      }
    }
    Dataset<Row> rows =
        spark
            .read()
            .option("mergeSchema", true)
            .parquet(files.stream().map(file -> literal(file.path())).toArray(String[]::new));
    Map<String, Integer> known = new ConcurrentHashMap<>();
    UDF1<String, Integer> placeOf =
        address ->
            known.computeIfAbsent(
                address, uri -> requireNonNull(places.get(new Path(URI.create(uri))), uri));
    Column metadata = rows.metadataColumn("_metadata");
    Dataset<Row> placed =
        rows.select(
            col("*"),
            udf(placeOf, IntegerType).apply(metadata.getField("file_path")).as(Input.FILE),
            metadata.getField("row_index").plus(1).as(Input.LINE));
    for (String name : legacyTimestamps(files.get(0), hadoop)) {
      placed = placed.withColumn(name, Names.column(name).cast(TimestampNTZType));
    }
    return new Input(files, List.of(rows.columns()), placed, List.of());
  }

  /** The columns of type INT96, which the command line reads as times without a zone. */
  private static List<String> legacyTimestamps(DataFile file, Configuration hadoop)
      throws IOException {
    try (ParquetFileReader reader =
        ParquetFileReader.open(HadoopInputFile.fromPath(file.path(), hadoop))) {
      return reader.getFileMetaData().getSchema().getFields().stream()
          .filter(f -> f.isPrimitive() && f.asPrimitiveType().getPrimitiveTypeName() == INT96)
          .map(Type::getName)
          .toList();
    }
  }

  /** Spark takes a path for a pattern. */
  private static String literal(Path path) {
    return path.toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }
}
