package dev.varve.sql.internal.file.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.read.DataFile.Request;
import dev.varve.sql.internal.file.scan.ColumnNames;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What a file reads as. Options are given as pairs of name and value. */
record Reading(PrintedRows printed, List<String> warnings) {
  static Reading of(String text, String... options) {
    return of(text.getBytes(UTF_8), options);
  }

  static Reading of(byte[] content, String... options) {
    return of(content, ColumnType::infer, options);
  }

  static Reading of(
      byte[] content, Function<List<FileColumn>, ColumnType> inference, String... options) {
    ReadOptions given = ReadOptions.none((option, value) -> option.label() + "=" + value);
    for (int i = 0; i < options.length; i += 2) {
      given = given.with(ReadOption.valueOf(options[i].toUpperCase(Locale.ROOT)), options[i + 1]);
    }
    try {
      Path path = Files.write(Files.createTempFile("varve", ".txt"), content);
      try {
        return read(DataFile.open(InputFile.of("f", path), given).requireHeader(), inference);
      } finally {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Reading read(DataFile file, Function<List<FileColumn>, ColumnType> inference) {
    List<Request> requests =
        file.columns().stream()
            .map(c -> new Request(Optional.of(c), inference.apply(List.of(c))))
            .toList();
    List<Field> fields =
        requests.stream()
            .map(
                r ->
                    new Field(ColumnNames.sqlName(r.column().orElseThrow().name()), r.type().sql()))
            .toList();
    return new Reading(
        PrintedRows.of(fields, file.read(requests, Formats.DEFAULT).rows(), Formats.DEFAULT),
        file.warnings());
  }

  /** The names and kinds of the columns. */
  String shape() {
    return IntStream.range(0, printed.width())
        .mapToObj(column -> printed.names().get(column) + " " + printed.type(column).kind())
        .collect(joining(", "));
  }

  /** Each row's cells, joined by bars. */
  List<String> rows() {
    return IntStream.range(0, printed.size())
        .mapToObj(
            row ->
                IntStream.range(0, printed.width())
                    .mapToObj(column -> Objects.requireNonNullElse(printed.text(row, column), "∅"))
                    .collect(joining("|")))
        .toList();
  }
}
