package dev.varve.spark.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The files of a run as one table. Its rows have the named columns, and then {@link #FILE} and
 * {@link #LINE}.
 *
 * @param headers for each CSV file, what its first line says; empty for Parquet
 */
record Input(List<DataFile> files, List<String> names, Dataset<Row> rows, List<Header> headers) {
  /** The place of a row's file in {@link #files}. */
  static final String FILE = "varve:file";

  static final String LINE = "varve:line";

  /**
   * The first line of a CSV file.
   *
   * @param names its columns, as the run spells them
   * @param quotesEverything whether it has quotes that it does not need
   */
  record Header(List<String> names, boolean quotesEverything) implements Serializable {}

  /** Works on one cell, and may throw {@link BadInput}. */
  interface CellFunction extends Serializable {
    @Nullable Object apply(@Nullable Object cell);
  }

  static Input open(SparkSession spark, JobOptions options) throws IOException {
    Configuration hadoop = spark.sessionState().newHadoopConf();
    List<DataFile> files = DataFile.list(options.files, hadoop);
    boolean parquet = files.get(0).isParquet(hadoop);
    for (DataFile file : files) {
      if (file.isParquet(hadoop) != parquet) {
        throw new BadInput(
            "The files must be all CSV or all Parquet, but %s and %s differ.",
            files.get(0).name(), file.name());
      }
    }
    if (parquet && !(options.text.isEmpty() && options.nullIf.isEmpty())) {
      throw new BadInput("--text and --null-if are for CSV. Parquet keeps its own types.");
    }
    return parquet
        ? ParquetInput.open(spark, files, hadoop)
        : CsvInput.open(spark, files, options.csvSyntax(), hadoop);
  }

  boolean isCsv() {
    return !headers.isEmpty();
  }

  DataType type(String name) {
    return rows.schema().apply(name).dataType();
  }

  /** The columns that an option names, each once. */
  List<String> find(String option, List<String> wanted) {
    return wanted.stream().map(name -> find(option, name)).distinct().toList();
  }

  String find(String option, String name) {
    return Names.find(name, names)
        .orElseThrow(
            () ->
                new BadInput(
                    "%s names the column '%s', but the files have only: %s.%s",
                    option,
                    name,
                    String.join(", ", names),
                    isCsv() && names.size() == 1 ? " Set --delimiter if it is no comma." : ""));
  }

  /** A function of a column, whose refusals name the file and the line. */
  Column map(Column cells, DataType result, CellFunction function) {
    List<DataFile> sources = files;
    UDF3<@Nullable Object, Integer, Long, @Nullable Object> placed =
        (cell, file, line) -> {
          try {
            return function.apply(cell);
          } catch (BadInput e) {
            throw new BadInput(
                "%s: %s", sources.get(file).place(line), String.valueOf(e.getMessage()));
          }
        };
    return udf(placed, result).apply(cells, col(FILE), col(LINE));
  }

  /** The cells, unless the condition holds for a row. */
  Column refusing(Column condition, String problem, Column cells) {
    Column refusal =
        map(
            condition,
            DataTypes.NullType,
            cell -> {
              throw new BadInput("%s", problem);
            });
    return when(condition, refusal).otherwise(cells);
  }
}
