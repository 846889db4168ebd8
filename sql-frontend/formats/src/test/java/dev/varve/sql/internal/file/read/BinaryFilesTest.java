package dev.varve.sql.internal.file.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.OutputFile;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.parquet.ParquetOutput;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.file.staged.StagedType;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads files that pyarrow and XlsxWriter wrote: see make.py beside them. */
class BinaryFilesTest {
  private static final Path FILES = Path.of("src/test/resources/binary");
  private static final ReadOptions NONE =
      ReadOptions.none((option, value) -> option.label() + "=" + value);

  @TempDir Path folder;

  @Test
  void parquetColumnsKeepTheirTypes() {
    DataFile.Typed file = read(FILES.resolve("types.parquet"), NONE);

    assertThat(
            IntStream.range(0, file.fields().size())
                .mapToObj(i -> file.fields().get(i).type() + " " + texts(file).text(0, i)))
        .containsExactly(
            "BOOLEAN true",
            "NUMBER(38,0) -5",
            "NUMBER(38,0) 18446744073709551615",
            "FLOAT 19.99",
            "FLOAT 1.5E+300",
            "NUMBER(5,3) -1.234",
            "NUMBER(38,2) 123456789012345678901234567890.12",
            "VARCHAR(16777216) 007",
            "BINARY(8388608) 00FF",
            "VARCHAR(16777216) 00000000-0000-0000-0000-000000000001",
            "DATE 1600-02-29",
            "TIME(9) 01:02:03.004",
            "TIMESTAMP_NTZ(9) 1969-12-31 23:59:58.123",
            "TIMESTAMP_NTZ(9) 1969-12-31 23:59:59.999999999",
            "TIMESTAMP_LTZ(9) 1969-12-31 23:59:58.123+00:00",
            "ARRAY [[1,null],[],null]",
            "OBJECT {\"a\":null,\"b\":[{\"c\":\"x\"}]}",
            "OBJECT {\"1\":\"x\",\"2\":null}");
    assertThat(file.rows().row(1)).containsOnlyNulls();
    assertThat(lines(read(FILES.resolve("int96.parquet"), NONE)))
        .containsExactly("1969-12-31 23:59:58.123");
  }

  @Test
  void snowflakesDefaultScannerReadsParquetItsOwnWay() throws IOException {
    byte[] bytes = Files.readAllBytes(FILES.resolve("types.parquet"));
    StagedFormat format = StagedFormat.of(StagedType.PARQUET);
    assertThatThrownBy(() -> format.read("f", bytes).records().next())
        .hasMessageContaining("BINARY_AS_TEXT = FALSE");

    Variant row =
        (Variant)
            format
                .with("BINARY_AS_TEXT", List.of("false"))
                .read("f", bytes)
                .records()
                .next()
                .field(0);
    assertThat(
            Stream.of("fine", "list", "struct", "map")
                .map(key -> row.members().get(key).toString()))
        .containsExactly(
            "-1",
            "[[1],[]]",
            "{\"b\":[{\"c\":\"x\"}]}",
            "{\"key_value\":[{\"key\":1,\"value\":\"x\"},{\"key\":2}]}");
    assertThat(row.members().get("instant").type()).isEqualTo(Variant.Type.TIMESTAMP_NTZ);
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "snappy", "gzip", "zstd", "brotli", "lz4", "version2"})
  void everyCodecAndPageVersionGivesTheSameRows(String name) {
    assertThat(lines(read(FILES.resolve(name + ".parquet"), NONE)))
        .isEqualTo(
            IntStream.range(0, 300)
                .mapToObj(i -> i + "|" + (i % 7 == 0 ? null : "n" + i % 5))
                .toList());
  }

  @Test
  void whatIsWrittenAsParquetReadsBackEqual() {
    DataFile.Typed types = read(FILES.resolve("types.parquet"), NONE);
    assertThat(lines(rewritten(types))).isEqualTo(lines(types));

    List<Object> floats =
        Stream.of(Double.NaN, Double.NEGATIVE_INFINITY, 0.1 + 0.2, Double.MIN_VALUE)
            .map(SqlType.FLOAT::cell)
            .toList();
    Column texts = Column.of("", "\\N", " n/a ", "'=1");
    DataFile.Typed odd =
        new DataFile.Typed(
            List.of(new Field("F", SqlType.FLOAT), new Field("S", SqlType.VARCHAR)),
            RowBatch.of(4, Column.of(floats.toArray()), texts)
                .pick(IntStream.range(0, 120_000).map(i -> i % 4).toArray()));
    assertThat(lines(rewritten(odd))).isEqualTo(lines(odd));
    assertThat(rewritten(new DataFile.Typed(odd.fields(), RowBatch.empty(2))).fields())
        .isEqualTo(odd.fields());
  }

  @Test
  void aSheetReadsAsItLooks() {
    DataFile.Typed file = read(FILES.resolve("report.xlsx"), NONE);

    assertThat(texts(file).names())
        .containsExactly("ID", "ZIP", "PRICE", "SINCE", "CHANGED", "OPENS", "ACTIVE", "TWICE");
    assertThat(lines(file))
        .containsExactly(
            "1|00501|0.300|2026-03-04|2026-03-04 22:15:01|09:30:00|true|2",
            "2|12345|1.234|1999-12-31|2026-03-05 00:00:00|null|false|4");
  }

  @Test
  void aSheetOfNotesIsPassedOver(@TempDir Path scratch) throws IOException {
    Path book = Files.copy(FILES.resolve("sheets.xlsx"), scratch.resolve("book.xlsx"));
    try (FileSystem zip = FileSystems.newFileSystem(book)) {
      Path texts = zip.getPath("xl/sharedStrings.xml");
      Files.writeString(texts, Files.readString(texts).replace(">note<", ">Exported by Ann<"));
    }

    assertThat(lines(read(book, NONE.with(ReadOption.NULL_IF, "#DIV/0!"))))
        .endsWith("2026-03-04|null");
  }

  @Test
  void oneOfSeveralSheetsMustBeChosen() {
    Path book = FILES.resolve("sheets.xlsx");
    ReadOptions data = NONE.with(ReadOption.SHEET, "data");

    assertThatThrownBy(() -> read(book, NONE))
        .hasMessageContaining("'Notes', 'Data'. Choose one, as in sheet=Notes");
    assertThatThrownBy(() -> read(book, NONE.with(ReadOption.SHEET, "x")))
        .hasMessageContaining("has no sheet 'x'");
    assertThatThrownBy(() -> read(book, data))
        .hasMessageContaining("line 5")
        .hasMessageContaining("#DIV/0!");
    assertThat(lines(read(book, data.with(ReadOption.NULL_IF, "#DIV/0!"))))
        .endsWith("2026-03-03|2", "2026-03-04|null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "types.parquet",
        "zstd.parquet",
        "brotli.parquet",
        "version2.parquet",
        "report.xlsx"
      })
  void aDamagedFileGivesRowsOrAClearError(String name) throws IOException {
    byte[] whole = Files.readAllBytes(FILES.resolve(name));
    Random random = new Random(Long.getLong("varve.seed", 1));
    int rounds = Integer.getInteger("varve.rounds", 150);
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      byte[] bytes =
          round % 10 == 0
              ? Arrays.copyOf(whole, 4 + random.nextInt(whole.length - 4))
              : whole.clone();
      for (int flips = 1 + random.nextInt(3); flips > 0 && bytes.length > 4; flips--) {
        bytes[4 + random.nextInt(bytes.length - 4)] = (byte) random.nextInt();
      }
      try {
        lines(read(Files.write(folder.resolve(name), bytes), NONE));
      } catch (SqlError e) {
        assertThat(e.getMessage()).as("round %d", round).contains(name).doesNotContain("Exception");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(rounds / 4);
  }

  private DataFile.Typed rewritten(DataFile.Typed file) {
    Path path = folder.resolve("out");
    OutputFile.writeBytes(
        path, out -> ParquetOutput.natural(Formats.DEFAULT).write(file.fields(), file.rows(), out));
    return read(path, NONE);
  }

  private static DataFile.Typed read(Path path, ReadOptions options) {
    return DataFile.open(InputFile.of(path), options).requireHeader().readAll(column -> true);
  }

  private static PrintedRows texts(DataFile.Typed file) {
    return PrintedRows.of(file.fields(), file.rows(), Formats.DEFAULT);
  }

  private static List<String> lines(DataFile.Typed file) {
    PrintedRows texts = texts(file);
    return IntStream.range(0, texts.size())
        .mapToObj(
            row ->
                IntStream.range(0, texts.width())
                    .mapToObj(column -> texts.text(row, column))
                    .collect(Collectors.joining("|")))
        .toList();
  }
}
