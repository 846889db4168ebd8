package dev.varve.cli.internal.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.command.Inputs;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.console.ProgressBar;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.read.ColumnType;
import dev.varve.sql.internal.file.read.DataFile;
import dev.varve.sql.internal.file.read.DataFile.Request;
import dev.varve.sql.internal.file.read.FileColumn;
import dev.varve.sql.internal.file.read.FileRows;
import dev.varve.sql.internal.file.scan.ColumnNames;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Files read as one table, whose columns are those of all of them, matched by name. A column is
 * NULL in the files that lack it, and is spelled as in the first that has it.
 */
public final class FileSet {
  private final List<DataFile> files;
  private final List<String> names = new ArrayList<>();

  /** For each file, its columns by their place in {@link #names}. */
  private final List<Map<Integer, FileColumn>> columns = new ArrayList<>();

  private final List<String> warnings = new ArrayList<>();

  private FileSet(List<DataFile> files) {
    this.files = files;
    files.forEach(this::addColumns);
  }

  /**
   * Scans the files.
   *
   * @param needed the columns that the command's options name
   */
  public static FileSet open(
      List<String> paths, FileOptions options, List<String> needed, Console console) {
    List<InputFile> inputs = Inputs.of(paths, console);
    List<DataFile> files = new ArrayList<>();
    try (ProgressBar progress =
        new ProgressBar(console, inputs.stream().mapToLong(InputFile::size).sum())) {
      for (int i = 0; i < paths.size(); i++) {
        InputFile input = inputs.get(i).observedBy(progress::advance);
        files.add(open(input, options.readOptions(paths.get(i), paths), needed).requireHeader());
      }
    }
    DataFile.requireFittingOptions(
        files, file -> options.statesFooterOf(paths.get(files.indexOf(file))));
    return new FileSet(files);
  }

  /** JSON that lacks a needed column is opened again, if that column may be a nested field. */
  private static DataFile open(InputFile input, ReadOptions options, List<String> needed) {
    DataFile file = DataFile.open(input, options);
    List<String> names = file.columnNames();
    List<String> missing =
        needed.stream().filter(name -> ColumnNames.indexOf(name, names) < 0).toList();
    if (!file.isJson() || missing.isEmpty() || options.has(ReadOption.FLATTEN)) {
      return file;
    }
    boolean debezium = names.containsAll(List.of("before", "after", "op"));
    boolean plain = !options.has(ReadOption.RECORD);
    if (plain && debezium && !missing.get(0).matches("(after|before)\\..*")) {
      return open(input, options.with(ReadOption.RECORD, List.of("after", "before")), needed);
    }
    if (plain
        && Set.copyOf(names).equals(Set.of("schema", "payload"))
        && !missing.get(0).contains(".")) {
      return open(
          input,
          options.with(ReadOption.RECORD, List.of("payload.after", "payload.before")),
          needed);
    }
    boolean nested =
        missing.stream()
            .anyMatch(name -> names.stream().anyMatch(outer -> name.startsWith(outer + ".")));
    return nested ? DataFile.open(input, options.with(ReadOption.FLATTEN, "true")) : file;
  }

  /** Whether a column describes only the export, as row numbers do. If so, that is noted. */
  public boolean leavesOut(int place) {
    boolean incidental = isIncidental(place);
    if (incidental && files.stream().noneMatch(DataFile::isJson)) {
      warnings.add("left out " + names.get(place) + ", an index that only numbers the rows");
    }
    return incidental;
  }

  private boolean isIncidental(int place) {
    List<FileColumn> found = evidence(List.of(place));
    return found.stream().allMatch(FileColumn::isIncidental);
  }

  public List<DataFile> files() {
    return files;
  }

  public List<String> names() {
    return List.copyOf(names);
  }

  /** The places of the columns that an option names, each once. */
  public List<Integer> find(String option, List<String> wanted) {
    return wanted.stream().map(name -> find(option, name)).distinct().toList();
  }

  public int find(String option, String name) {
    int index = ColumnNames.indexOf(name, names);
    if (index < 0) {
      throw new BadInput(
          "%s names the column '%s', but %s only: %s.%s%s",
          option,
          name,
          files.size() == 1 ? files.get(0).name() + " has" : "the files have",
          DisplayText.printable(String.join(", ", names)),
          Suggestions.didYouMean(name, names),
          files.get(0).isJson()
              ? " Name a nested field by its path, or the object that holds the row with --record."
              : "");
    }
    return index;
  }

  /** The places of the key's columns, which every file must have. */
  public List<Integer> findKey(List<String> wanted) {
    if (wanted.isEmpty()) {
      throw new BadInput("--key names no column.");
    }
    List<Integer> key = find("--key", wanted);
    key.forEach(column -> requireInEveryFile("--key", List.of(column)));
    return key;
  }

  /** Fails unless each file has at least one of the columns. */
  public void requireInEveryFile(String option, List<Integer> choices) {
    for (int file = 0; file < files.size(); file++) {
      if (choices.stream().noneMatch(columns.get(file)::containsKey)) {
        throw new BadInput(
            "%s has no column %s, which %s needs.",
            files.get(file).name(), names.get(choices.get(0)), option);
      }
    }
  }

  /** The given columns of every file that has them, to infer one type from. */
  public List<FileColumn> evidence(List<Integer> places) {
    return columns.stream()
        .flatMap(ofFile -> places.stream().filter(ofFile::containsKey).map(ofFile::get))
        .toList();
  }

  /** One file's rows, with a column for each name. A column without a type is left NULL. */
  public FileRows read(int file, Map<Integer, ColumnType> types) {
    List<Request> requests = new ArrayList<>();
    for (int place = 0; place < names.size(); place++) {
      Optional<FileColumn> column =
          Optional.ofNullable(types.containsKey(place) ? columns.get(file).get(place) : null);
      requests.add(new Request(column, types.getOrDefault(place, ColumnType.of(SqlType.NULL))));
    }
    return files.get(file).read(requests, Formats.DEFAULT);
  }

  /** The places of the columns that a file has. */
  public List<Integer> columnsOf(int file) {
    return columns.get(file).keySet().stream().sorted().toList();
  }

  /** One file's rows, with those of its own columns that have a type. */
  public PrintedRows table(int file, Map<Integer, ColumnType> types) {
    List<Integer> own = columnsOf(file).stream().filter(types::containsKey).toList();
    return printed(own, types, read(file, types).rows().project(Ints.toArray(own)), List.of());
  }

  /** Rows that have the given columns and then some more, to print as the files spelled them. */
  public PrintedRows printed(
      List<Integer> places, Map<Integer, ColumnType> types, RowBatch rows, List<Field> more) {
    List<Field> fields = new ArrayList<>();
    List<Integer> leastScales = new ArrayList<>();
    for (int place : places) {
      ColumnType type = requireNonNull(types.get(place));
      fields.add(new Field(names.get(place), type.sql()));
      leastScales.add(type.leastScale());
    }
    fields.addAll(more);
    return PrintedRows.asWritten(fields, rows, leastScales);
  }

  /** What was assumed in reading. */
  public List<String> warnings() {
    return Stream.concat(
            files.stream().flatMap(file -> file.warnings().stream()), warnings.stream())
        .toList();
  }

  /** Warnings for the files whose columns differ from those of the file before. */
  public List<String> columnChanges() {
    List<String> changes = new ArrayList<>();
    for (int file = 1; file < files.size(); file++) {
      String added = onlyIn(file, file - 1);
      String gone = onlyIn(file - 1, file);
      if (!added.isEmpty() || !gone.isEmpty()) {
        changes.add(
            "%s: the columns change (new: %s; gone: %s). A column is NULL where a file lacks it"
                .formatted(
                    files.get(file).name(),
                    added.isEmpty() ? "none" : added,
                    gone.isEmpty() ? "none" : gone));
      }
    }
    return changes;
  }

  private String onlyIn(int file, int other) {
    return columnsOf(file).stream()
        .filter(place -> !columns.get(other).containsKey(place) && !isIncidental(place))
        .map(place -> DisplayText.printable(names.get(place)))
        .collect(joining(", "));
  }

  private void addColumns(DataFile file) {
    List<String> earlier = names();
    List<String> own = file.columnNames();
    Map<Integer, FileColumn> ofFile = new HashMap<>();
    for (FileColumn column : file.columns()) {
      int place = earlier.indexOf(column.name());
      if (place < 0) {
        place = ColumnNames.indexOf(column.name(), earlier);
        // A loose match counts only if no other column of this file is nearer to that name.
        if (place < 0
            || ColumnNames.indexOf(earlier.get(place), own) != own.indexOf(column.name())) {
          place = names.size();
          names.add(column.name());
        }
      }
      ofFile.put(place, column);
    }
    columns.add(ofFile);
  }
}
