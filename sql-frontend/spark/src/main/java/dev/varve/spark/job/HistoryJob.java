package dev.varve.spark.job;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import dev.varve.engine.ConflictException;
import java.io.IOException;
import java.io.PrintStream;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;
import scala.jdk.javaapi.OptionConverters;

/** Turns CSV or Parquet files into a type 2 history. Run it with {@code --help} for its options. */
public final class HistoryJob {
  private static final int OK = 0;
  private static final int FAILED = 2;

  private HistoryJob() {}

  /** Exits with 2 if the history could not be written. */
  public static void main(String[] arguments) {
    int status =
        run(
            () -> SparkSession.builder().appName("Varve history").getOrCreate(),
            System.err,
            arguments);
    OptionConverters.toJava(SparkSession.getDefaultSession()).ifPresent(SparkSession::stop);
    if (status != OK) {
      System.exit(status);
    }
  }

  /** Spark is started only once the arguments make sense. */
  static int run(Supplier<SparkSession> spark, PrintStream errors, String... arguments) {
    JobOptions options = new JobOptions();
    CommandLine parser =
        new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
    try {
      parser.parseArgs(arguments);
      if (options.help) {
        parser.usage(System.out);
        return OK;
      }
      options.validate();
      write(configured(spark.get()), options);
      return OK;
    } catch (Exception e) { // Spark throws checked exceptions without declaring them.
      errors.println("varve: " + explain(e, options));
      return FAILED;
    }
  }

  /** No setting of the cluster may change the result. */
  private static SparkSession configured(SparkSession spark) {
    spark.conf().set("spark.sql.session.timeZone", "UTC");
    spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    spark.conf().set("spark.sql.caseSensitive", false);
    spark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    return spark;
  }

  private static void write(SparkSession spark, JobOptions options) throws IOException {
    Path folder = new Path(options.output);
    FileSystem system = folder.getFileSystem(spark.sessionState().newHadoopConf());
    if (system.exists(folder)) {
      throw new BadInput("%s exists already. Name a new folder with --output.", options.output);
    }
    Input input = Input.open(spark, options);
    Roles roles = new Roles(input, options);
    TypedColumns columns = new TypedColumns(input, roles, options);
    Dataset<Row> versions = new FileHistory(input, roles, columns, options).versions();
    try {
      switch (options.format) {
        case CSV -> CsvOutput.write(versions, columns.leastScales(), options.raw, folder);
        case PARQUET -> versions.write().parquet(folder.toString());
      }
    } finally {
      // A job that fails takes its files back, but leaves the folder.
      if (system.exists(folder) && system.listStatus(folder).length == 0) {
        system.delete(folder, /* recursive= */ false);
      }
    }
  }

  /** The message for a failure, unless it is a fault in the job itself. */
  private static String explain(Exception failure, JobOptions options) {
    if (failure instanceof UnmatchedArgumentException unmatched) {
      return "The Spark job does not take %s. --help lists the options of varve history that it does take."
          .formatted(unmatched.getUnmatched().get(0));
    }
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof ConflictException) {
        return cause.getMessage()
            + (options.snapshots
                ? " A snapshot has none: mend the file, or add a column to --key."
                : " Name their columns with --tie-break, or use --line-order.");
      }
      if (cause instanceof BadInput) {
        return String.valueOf(cause.getMessage());
      }
    }
    if (failure instanceof ParameterException || failure instanceof IllegalArgumentException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof SparkThrowable || failure instanceof IOException) {
      return Throwables.getCausalChain(failure).stream()
          .map(cause -> String.valueOf(cause.getMessage()).lines().findFirst().orElse(""))
          .distinct()
          .collect(joining("\n  "));
    }
    throw new IllegalStateException(failure);
  }
}
