package dev.varve.cli.internal.files;

import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import java.io.File;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads data files. None is needed for most files. */
public final class FileOptions {
  public static final String HEADING =
      "%nHow to read the files, where they leave a doubt. With FILE= an option is for that file only:%n";

  /** What is right for one file of a run is likely to harm the others, so advice names the file. */
  private static final Set<ReadOption> ADVISED_FOR_ONE_FILE =
      Set.of(
          ReadOption.ENCODING,
          ReadOption.SHEET,
          ReadOption.DELIMITER,
          ReadOption.DECIMAL_SEPARATOR,
          ReadOption.QUOTE,
          ReadOption.HEADER,
          ReadOption.SKIP,
          ReadOption.SKIP_FOOTER);

  @Option(
      names = "--text",
      split = ",",
      paramLabel = "C",
      description = "Keep these columns as text, whatever they look like.")
  List<String> text = new ArrayList<>();

  @Option(
      names = "--number",
      split = ",",
      paramLabel = "C",
      description = "Read these columns as numbers, so that 007, 7.0 and $7 are all 7.")
  List<String> number = new ArrayList<>();

  @Option(
      names = "--null-if",
      paramLabel = "TEXT",
      description = "A text that stands for NULL, such as TBD. May be repeated.")
  List<String> nullIf = new ArrayList<>();

  @Option(names = "--ragged", description = "Pad or cut uneven rows, with a warning.")
  boolean ragged;

  @Option(
      names = "--verbatim",
      description =
          "Read '=1+1 and =\"001\" as they stand, and not as the texts that they protect.")
  boolean verbatim;

  @Option(
      names = "--encoding",
      paramLabel = "[FILE=]NAME",
      description = "Such as windows-1252 or shift_jis. The default is UTF-8.")
  List<String> encoding = new ArrayList<>();

  @Option(
      names = "--sheet",
      paramLabel = "[FILE=]NAME",
      description = "The sheet of a workbook that has data in several.")
  List<String> sheet = new ArrayList<>();

  @Option(names = "--delimiter", paramLabel = "[FILE=]TEXT", description = "Such as ';' or tab.")
  List<String> delimiter = new ArrayList<>();

  @Option(
      names = "--quote",
      paramLabel = "[FILE=]CHAR",
      description = "What encloses a field, or none.")
  List<String> quote = new ArrayList<>();

  @Option(
      names = "--header",
      paramLabel = "[FILE=]BOOLEAN",
      description = "If false, the columns are column1, column2 and so on.")
  List<String> header = new ArrayList<>();

  @Option(names = "--skip", paramLabel = "[FILE=]N", description = "Skip N lines above the header.")
  List<String> skip = new ArrayList<>();

  @Option(
      names = "--skip-footer",
      paramLabel = "[FILE=]N",
      description = "Skip the last N rows. With 0, every row is data.")
  List<String> skipFooter = new ArrayList<>();

  @Option(
      names = "--date-order",
      paramLabel = "[FILE=]ORDER",
      description = "dmy, mdy or ymd, for dates such as 03/04/2026.")
  List<String> dateOrder = new ArrayList<>();

  @Option(
      names = "--decimal-separator",
      paramLabel = "[FILE=]CHAR",
      description = "'.' or ',', for numbers such as 1,234.")
  List<String> decimalSeparator = new ArrayList<>();

  @Option(
      names = "--time-format",
      paramLabel = "[FILE=]FORMAT",
      description = "For times in no usual spelling, as in 'DD-MON-YY HH12.MI.SS.FF AM'.")
  List<String> timeFormat = new ArrayList<>();

  @Option(
      names = "--time-unit",
      paramLabel = "[FILE=]UNIT",
      description =
          "For times given as numbers: seconds, milliseconds, microseconds or nanoseconds since"
              + " 1970, or spreadsheet.")
  List<String> timeUnit = new ArrayList<>();

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "The zone of times without an offset, such as Asia/Tokyo.")
  @Nullable String timeZone;

  @Option(
      names = "--record",
      split = ",",
      paramLabel = "PATH",
      description =
          "In JSON, the row is the first of these objects that is not null, as in after,before.")
  List<String> record = new ArrayList<>();

  @Option(
      names = "--flatten",
      description = "In JSON, make a column of each nested field, as in address.city.")
  boolean flatten;

  /** The options for one of a run's files. */
  public ReadOptions readOptions(String file, List<String> files) {
    ReadOptions options =
        ReadOptions.none(
            (option, value) ->
                spell(
                    option,
                    files.size() > 1 && ADVISED_FOR_ONE_FILE.contains(option)
                        ? file + "=" + value
                        : value));
    Map<ReadOption, List<String>> given = new EnumMap<>(ReadOption.class);
    given.put(ReadOption.TEXT, text);
    given.put(ReadOption.NUMBER, number);
    given.put(ReadOption.NULL_IF, nullIf);
    given.put(ReadOption.RECORD, record);
    given.put(ReadOption.RAGGED, ragged ? List.of("true") : List.of());
    given.put(ReadOption.VERBATIM, verbatim ? List.of("true") : List.of());
    given.put(ReadOption.FLATTEN, flatten ? List.of("true") : List.of());
    given.put(ReadOption.TIME_ZONE, Stream.ofNullable(timeZone).toList());
    given.put(ReadOption.ENCODING, valueFor(file, files, encoding));
    given.put(ReadOption.SHEET, valueFor(file, files, sheet));
    given.put(ReadOption.DELIMITER, valueFor(file, files, delimiter));
    given.put(ReadOption.QUOTE, valueFor(file, files, quote));
    given.put(ReadOption.HEADER, valueFor(file, files, header));
    given.put(ReadOption.SKIP, valueFor(file, files, skip));
    given.put(ReadOption.SKIP_FOOTER, valueFor(file, files, skipFooter));
    given.put(ReadOption.DATE_ORDER, valueFor(file, files, dateOrder));
    given.put(ReadOption.DECIMAL_SEPARATOR, valueFor(file, files, decimalSeparator));
    given.put(ReadOption.TIMESTAMP_FORMAT, valueFor(file, files, timeFormat));
    given.put(ReadOption.TIME_UNIT, valueFor(file, files, timeUnit));
    for (Map.Entry<ReadOption, List<String>> option : given.entrySet()) {
      options =
          option.getValue().isEmpty() ? options : options.with(option.getKey(), option.getValue());
    }
    return options;
  }

  /** The zone of times without an offset, in the files and in the arguments. */
  public Optional<ZoneId> zone() {
    return Optional.ofNullable(timeZone)
        .flatMap(
            zone ->
                ReadOptions.none(FileOptions::spell).with(ReadOption.TIME_ZONE, zone).timeZone());
  }

  /** Whether the footer was stated for this very file. */
  boolean statesFooterOf(String file) {
    return !ownValues(file, skipFooter).isEmpty();
  }

  /** The value given for this file, or else the one given for all. */
  private static List<String> valueFor(String file, List<String> files, List<String> values) {
    List<String> own = ownValues(file, values);
    return own.isEmpty()
        ? values.stream()
            .filter(
                value -> files.stream().allMatch(any -> ownValues(any, List.of(value)).isEmpty()))
            .distinct()
            .toList()
        : own;
  }

  /** Those that start with the file's path, or else with its name alone. */
  private static List<String> ownValues(String file, List<String> values) {
    List<String> byPath = after(file + "=", values);
    return byPath.isEmpty() ? after(new File(file).getName() + "=", values) : byPath;
  }

  private static List<String> after(String prefix, List<String> values) {
    return values.stream()
        .filter(value -> value.startsWith(prefix))
        .map(value -> value.substring(prefix.length()))
        .toList();
  }

  /** An option and its value, as they are typed in a shell. */
  public static String spell(ReadOption option, String value) {
    String name = "--" + option.label().replace("timestamp", "time").replace('_', '-');
    return switch (option) {
      case RAGGED, VERBATIM, FLATTEN -> name;
      default -> name + (value.startsWith("-") ? "=" : " ") + quoted(value);
    };
  }

  /** A word that a shell takes as it stands. */
  public static String quoted(String word) {
    return word.matches("([\\w/-][\\w/=.,-]*)?[\\w-]")
        ? word
        : "'" + DisplayText.printable(word).replace("'", "'\\''") + "'";
  }
}
