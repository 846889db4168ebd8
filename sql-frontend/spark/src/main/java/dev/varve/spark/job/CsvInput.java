package dev.varve.spark.job;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import com.google.common.collect.Iterators;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Reads CSV files as columns of text, which are matched across the files by name. One task reads
 * each file, since a quoted field may hold a line break.
 */
record CsvInput(
    List<DataFile> files,
    List<Input.Header> headers,
    List<String> names,
    CsvSyntax syntax,
    SerializableConfiguration hadoop)
    implements FlatMapFunction<Integer, Row> {

  static Input open(
      SparkSession spark, List<DataFile> files, CsvSyntax syntax, Configuration hadoop)
      throws IOException {
    List<String> names = new ArrayList<>();
    List<Input.Header> headers = new ArrayList<>();
    for (DataFile file : files) {
      try (CsvFile lines = new CsvFile(file, syntax, hadoop)) {
        if (!lines.hasNext()) {
          throw new BadInput("%s is empty: it has not even a header.", file.name());
        }
        headers.add(header(file, requireNonNull(lines.next()), names));
      }
    }
    StructType schema = new StructType();
    for (String name : names) {
      schema = schema.add(name, StringType);
    }
    JavaRDD<Row> rows =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(IntStream.range(0, files.size()).boxed().toList(), files.size())
            .flatMap(
                new CsvInput(files, headers, names, syntax, new SerializableConfiguration(hadoop)));
    schema = schema.add(Input.FILE, IntegerType).add(Input.LINE, LongType);
    return new Input(files, names, spark.createDataFrame(rows, schema), headers);
  }

  /** Adds the file's new columns to the names. */
  private static Input.Header header(DataFile file, CsvFile.Line line, List<String> names) {
    List<String> earlier = List.copyOf(names);
    List<String> own = new ArrayList<>();
    for (String cell : line.cells()) {
      String name = cell == null ? "" : Names.find(cell.strip(), earlier).orElse(cell.strip());
      if (name.isEmpty() || own.contains(name)) {
        throw new BadInput(
            "%s: Column %s needs a name of its own in the header.",
            file.place(line.number()), own.size() + 1);
      }
      own.add(name);
      if (!names.contains(name)) {
        names.add(name);
      }
    }
    return new Input.Header(own, line.hasNeedlessQuotes());
  }

  @Override
  public Iterator<Row> call(Integer index) throws IOException {
    DataFile file = files.get(index);
    int[] places = headers.get(index).names().stream().mapToInt(names::indexOf).toArray();
    CsvFile lines = new CsvFile(file, syntax, hadoop.value());
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> close(lines));
    Iterators.advance(lines, 1);
    return Iterators.transform(
        lines,
        line -> {
          if (line.cells().size() != places.length) {
            throw new BadInput(
                "%s: The row has %s fields, but the header has %s.",
                file.place(line.number()), line.cells().size(), places.length);
          }
          @Nullable Object[] cells = new Object[names.size() + 2];
          for (int i = 0; i < places.length; i++) {
            cells[places[i]] = line.cells().get(i);
          }
          cells[names.size()] = index;
          cells[names.size() + 1] = line.number();
          return RowFactory.create(cells);
        });
  }

  private static void close(CsvFile file) {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
