package dev.varve.spark.job;

import static java.time.ZoneOffset.UTC;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterators;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Writes CSV as {@code varve history --format csv} spells it, which Spark's own writer cannot. Each
 * part starts with the header.
 *
 * @param leastScales for a column of decimals, the fewest to print; by default all
 */
record CsvOutput(List<String> names, Map<String, Integer> leastScales, boolean raw)
    implements FlatMapFunction<Iterator<Row>, String> {
  private static final CharMatcher SPLITTING = CharMatcher.anyOf(",\"\r\n");

  static void write(Dataset<Row> rows, Map<String, Integer> leastScales, boolean raw, Path folder) {
    for (StructField field : rows.schema().fields()) {
      if (field.dataType() instanceof StructType
          || field.dataType() instanceof ArrayType
          || field.dataType() instanceof MapType) {
        throw new BadInput(
            "The job cannot write the nested column %s as CSV. Use --format parquet, or --except.",
            field.name());
      }
    }
    JavaRDD<Row> parts = rows.javaRDD();
    if (parts.getNumPartitions() == 0) {
      parts = JavaSparkContext.fromSparkContext(parts.context()).parallelize(List.of(), 1);
    }
    parts
        .mapPartitions(new CsvOutput(List.of(rows.columns()), leastScales, raw))
        .mapToPair(line -> new Tuple2<>(NullWritable.get(), line))
        .saveAsNewAPIHadoopFile(folder.toString(), NullWritable.class, String.class, Parts.class);
  }

  /** Lines of text, in files whose names end in {@code .csv}. */
  public static final class Parts extends TextOutputFormat<NullWritable, String> {
    @Override
    public Path getDefaultWorkFile(TaskAttemptContext task, String extension) throws IOException {
      return super.getDefaultWorkFile(task, ".csv" + extension);
    }
  }

  @Override
  public Iterator<String> call(Iterator<Row> rows) {
    return Iterators.concat(
        Iterators.singletonIterator(line(names::get)),
        Iterators.transform(rows, row -> line(row::get)));
  }

  private String line(IntFunction<@Nullable Object> cells) {
    StringJoiner line = new StringJoiner(",");
    for (int column = 0; column < names.size(); column++) {
      line.add(field(cells.apply(column), column));
    }
    return line.toString();
  }

  private String field(@Nullable Object cell, int column) {
    if (cell instanceof String text) {
      return quoted(raw ? text : Formulas.guard(text), column);
    }
    if (cell instanceof BigDecimal number) {
      int least = leastScales.getOrDefault(names.get(column), number.scale());
      return number.setScale(Math.max(number.stripTrailingZeros().scale(), least)).toPlainString();
    }
    if (cell instanceof Double || cell instanceof Float) {
      return shortest(cell instanceof Double wide ? wide : Double.parseDouble(cell.toString()));
    }
    if (cell instanceof LocalDateTime time) {
      return IsoTime.print(time);
    }
    if (cell instanceof Instant instant) {
      return IsoTime.print(instant.atOffset(UTC));
    }
    if (cell instanceof byte[] bytes) {
      return quoted(HexFormat.of().withUpperCase().formatHex(bytes), column);
    }
    return cell == null ? "" : quoted(cell.toString(), column);
  }

  /** Quotes also keep a text from being trimmed, or taken for NULL or a comment. */
  private static String quoted(String text, int column) {
    boolean needed =
        text.isEmpty()
            || SPLITTING.matchesAnyOf(text)
            || CsvSyntax.SPACE.matches(text.charAt(0))
            || CsvSyntax.SPACE.matches(text.charAt(text.length() - 1))
            || text.equals(CsvSyntax.NULL_MARKER)
            || (column == 0 && text.startsWith("#"));
    return needed ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  /** The fewest digits that read back as the same double, alike on every version of Java. */
  private static String shortest(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "NaN" : value > 0 ? "inf" : "-inf";
    }
    BigDecimal digits =
        new BigDecimal(NumberOutput.toString(value, /* useFastWriter= */ true))
            .stripTrailingZeros();
    int exponent = digits.precision() - digits.scale();
    return exponent > -6 && exponent <= 21 ? digits.toPlainString() : digits.toString();
  }
}
