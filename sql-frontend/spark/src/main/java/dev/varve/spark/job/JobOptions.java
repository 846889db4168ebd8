package dev.varve.spark.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code varve history} that the job takes, and its own. */
@Command(
    customSynopsis =
        "spark-submit varve-spark.jar FILE... --key C[,C] (--time C[,C] | --snapshots) --output FOLDER [OPTIONS]",
    description = "Turns CSV or Parquet files into a type 2 history, as varve history does.",
    sortOptions = false)
final class JobOptions {
  enum Format {
    CSV,
    PARQUET
  }

  @Parameters(arity = "1..*", paramLabel = "FILE", description = "A file, or a folder of parts.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--output",
      required = true,
      paramLabel = "FOLDER",
      description = "Where the result goes. It must not exist yet.")
  String output = "";

  @Option(names = "--format", paramLabel = "FORMAT", description = "csv (the default) or parquet.")
  Format format = Format.CSV;

  @Option(
      names = "--key",
      required = true,
      split = ",",
      paramLabel = "C",
      description = "The columns that identify what a row describes.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--time",
      split = ",",
      paramLabel = "C",
      description = "Each row is a change, at the first of these columns that is not empty.")
  List<String> times = new ArrayList<>();

  @Option(
      names = "--snapshots",
      description = "Each FILE is the whole table, at the date in its name.")
  boolean snapshots;

  @Option(
      names = "--deleted",
      paramLabel = "C[=V,V]",
      description = "Marks a deletion: by the given values, or else by true, yes, 1, D or a date.")
  @Nullable String deleted;

  @Option(
      names = "--tie-break",
      split = ",",
      paramLabel = "C",
      description = "Of a key's changes at one time, the highest in these columns wins.")
  List<String> tieBreaks = new ArrayList<>();

  @Option(
      names = "--line-order",
      description = "Of a key's changes that still tie, the later line wins, or the later file.")
  boolean lineOrder;

  @Option(
      names = "--track",
      split = ",",
      paramLabel = "C",
      description = "Only a change in these columns starts a version.")
  List<String> tracked = new ArrayList<>();

  @Option(names = "--except", split = ",", paramLabel = "C", description = "Leave these out.")
  List<String> excepted = new ArrayList<>();

  @Option(
      names = "--open-end",
      paramLabel = "TIME",
      description = "The valid_to of current versions. The default is NULL.")
  @Nullable String openEnd;

  @Option(
      names = "--as-of",
      paramLabel = "TIME",
      description = "Keep only the versions that held at this time.")
  @Nullable String asOf;

  @Option(names = "--raw", description = "In CSV, put no apostrophe before a formula.")
  boolean raw;

  @Option(
      names = "--text",
      split = ",",
      paramLabel = "C",
      description = "Keep these columns of a CSV file as text, whatever they look like.")
  List<String> text = new ArrayList<>();

  @Option(
      names = "--null-if",
      paramLabel = "TEXT",
      description = "A text that stands for NULL in a CSV file. May be repeated.")
  List<String> nullIf = new ArrayList<>();

  @Option(names = "--verbatim", description = "Read '=1+1 and =\"001\" as they stand.")
  boolean verbatim;

  @Option(names = "--encoding", paramLabel = "NAME", description = "The default is UTF-8.")
  Charset encoding = UTF_8;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "Such as ';' or tab. The default is a comma.")
  String delimiter = ",";

  @Option(
      names = "--time-unit",
      paramLabel = "UNIT",
      description = "For times that count seconds, milliseconds, microseconds or nanoseconds.")
  @Nullable EpochUnit timeUnit;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "The zone of times without an offset, such as Asia/Tokyo.")
  @Nullable ZoneId zone;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  void validate() {
    if (times.isEmpty() != snapshots) {
      throw new BadInput(
          "Give either --time, if each row is a change, or --snapshots, if each file is the whole table.");
    }
    if (snapshots && (lineOrder || !tieBreaks.isEmpty())) {
      throw new BadInput("--tie-break and --line-order need --time: a snapshot has each key once.");
    }
    if (keys.isEmpty()) {
      throw new BadInput("--key names no column.");
    }
  }

  CsvSyntax csvSyntax() {
    String separator = delimiter.equalsIgnoreCase("tab") ? "\t" : delimiter;
    if (!separator.matches("[^\"\r\n]")) {
      throw new BadInput("--delimiter takes one character, or tab, and holds for all the files.");
    }
    return new CsvSyntax(encoding.name(), separator.charAt(0), List.copyOf(nullIf), verbatim);
  }
}
