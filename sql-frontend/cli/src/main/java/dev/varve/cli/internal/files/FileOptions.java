package dev.varve.cli.internal.files;

import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads data files. None is needed for most files. */
public final class FileOptions {
  public static final String HEADING = "%nHow to read the files, where they leave a doubt:%n";

  @Option(
      names = "--text",
      split = ",",
      paramLabel = "C",
      description = "Keep these columns as text, whatever they look like.")
  List<String> text = new ArrayList<>();

  @Option(
      names = "--null-if",
      paramLabel = "TEXT",
      description = "A text that stands for NULL, such as n/a. May be repeated.")
  List<String> nullIf = new ArrayList<>();

  @Option(names = "--ragged", description = "Pad or cut uneven rows, with a warning.")
  boolean ragged;

  @Option(names = "--encoding", paramLabel = "NAME", description = "Such as shift_jis.")
  @Nullable String encoding;

  @Option(names = "--delimiter", paramLabel = "TEXT", description = "Such as ';' or tab.")
  @Nullable String delimiter;

  @Option(names = "--quote", paramLabel = "CHAR", description = "What encloses a field, or none.")
  @Nullable String quote;

  @Option(
      names = "--header",
      paramLabel = "BOOLEAN",
      description = "If false, the columns are column1, column2 and so on.")
  @Nullable String header;

  @Option(names = "--skip", paramLabel = "N", description = "Skip N lines above the header.")
  @Nullable String skip;

  @Option(names = "--skip-footer", paramLabel = "N", description = "Skip the last N rows.")
  @Nullable String skipFooter;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "dmy, mdy or ymd, for dates such as 03/04/2026.")
  @Nullable String dateOrder;

  @Option(
      names = "--decimal-separator",
      paramLabel = "CHAR",
      description = "'.' or ',', for numbers such as 1,234.")
  @Nullable String decimalSeparator;

  @Option(
      names = "--time-unit",
      paramLabel = "UNIT",
      description =
          "For times given as numbers: seconds, milliseconds, microseconds or nanoseconds since"
              + " 1970, or spreadsheet.")
  @Nullable String timeUnit;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "The zone of times without an offset, such as Asia/Tokyo.")
  @Nullable String timeZone;

  public ReadOptions readOptions() {
    ReadOptions options = ReadOptions.none(FileOptions::spell).with(ReadOption.TEXT, text);
    options = nullIf.isEmpty() ? options : options.with(ReadOption.NULL_IF, nullIf);
    options = options.with(ReadOption.RAGGED, Boolean.toString(ragged));
    options = with(options, ReadOption.ENCODING, encoding);
    options = with(options, ReadOption.DELIMITER, delimiter);
    options = with(options, ReadOption.QUOTE, quote);
    options = with(options, ReadOption.HEADER, header);
    options = with(options, ReadOption.SKIP, skip);
    options = with(options, ReadOption.SKIP_FOOTER, skipFooter);
    options = with(options, ReadOption.DATE_ORDER, dateOrder);
    options = with(options, ReadOption.DECIMAL_SEPARATOR, decimalSeparator);
    options = with(options, ReadOption.TIME_UNIT, timeUnit);
    options = with(options, ReadOption.TIME_ZONE, timeZone);
    return options;
  }

  /** The zone of times without an offset, in the files and in the arguments. */
  public ZoneId zone() {
    return readOptions().timeZone().orElse(ZoneOffset.UTC);
  }

  private static ReadOptions with(ReadOptions options, ReadOption option, @Nullable String value) {
    return value == null ? options : options.with(option, value);
  }

  private static String spell(ReadOption option, String value) {
    String name = "--" + option.label().replace('_', '-');
    if (option == ReadOption.RAGGED) {
      return name;
    }
    return name + " " + (value.matches("[\\w/-]+") ? value : "'" + value + "'");
  }
}
