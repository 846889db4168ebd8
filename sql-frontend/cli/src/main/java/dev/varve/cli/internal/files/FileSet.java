package dev.varve.cli.internal.files;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.console.ProgressBar;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.file.InputFile;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Files read as one table, whose columns are those of all of them, matched by name. A column is
 * NULL in the files that lack it, and is spelled as in the first that has it.
 */
public final class FileSet {
  /** Checking the encoding, gathering evidence and making cells each read all of a file. */
  private static final int PASSES = 3;

  private final List<DataFile> files;
  private final List<String> names = new ArrayList<>();

  /** For each file, its columns by their place in {@link #names}. */
  private final List<Map<Integer, FileColumn>> columns = new ArrayList<>();

  private FileSet(List<DataFile> files) {
    this.files = files;
    files.forEach(this::addColumns);
  }

  public static ProgressBar progress(List<InputFile> inputs, Console console) {
    return new ProgressBar(console, PASSES * inputs.stream().mapToLong(InputFile::size).sum());
  }

  public static FileSet open(List<InputFile> inputs, ReadOptions options, ProgressBar progress) {
    List<DataFile> files =
        inputs.stream()
            .map(
                input ->
                    DataFile.open(input.observedBy(progress::advance), options).requireHeader())
            .toList();
    DataFile.requireTextColumns(files, options);
    return new FileSet(files);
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
          "%s names the column '%s', but %s only: %s.%s",
          option,
          name,
          files.size() == 1 ? files.get(0).name() + " has" : "the files have",
          DisplayText.printable(String.join(", ", names)),
          Suggestions.didYouMean(name, names));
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
    List<Request> requests =
        IntStream.range(0, names.size())
            .mapToObj(
                place ->
                    types.containsKey(place)
                        ? new Request(
                            Optional.ofNullable(columns.get(file).get(place)), types.get(place))
                        : Request.NOTHING)
            .toList();
    return files.get(file).read(requests, Formats.DEFAULT);
  }

  /** The places of the columns that a file has. Those of the first file are 0, 1, 2 and so on. */
  public List<Integer> columnsOf(int file) {
    return columns.get(file).keySet().stream().sorted().toList();
  }

  /** One file's rows, with only its own columns. */
  public PrintedRows table(int file, Map<Integer, ColumnType> types) {
    List<Integer> own = columnsOf(file);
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

  /** What was assumed in reading, and where a file's columns differ from the file before. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      warnings.addAll(files.get(file).warnings());
      if (file > 0 && !columns.get(file).keySet().equals(columns.get(file - 1).keySet())) {
        warnings.add(
            "%s: the columns change (new: %s; gone: %s). A column is NULL where a file lacks it"
                .formatted(files.get(file).name(), onlyIn(file, file - 1), onlyIn(file - 1, file)));
      }
    }
    return warnings;
  }

  private String onlyIn(int file, int other) {
    List<String> only =
        columns.get(file).keySet().stream()
            .filter(place -> !columns.get(other).containsKey(place))
            .sorted()
            .map(names::get)
            .toList();
    return only.isEmpty() ? "none" : DisplayText.printable(String.join(", ", only));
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
