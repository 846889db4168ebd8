package dev.varve.testkit.internal.generate;

import dev.varve.testkit.internal.table.Cells;
import dev.varve.testkit.internal.table.Column;
import dev.varve.testkit.internal.table.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses a column's values from its type. They are awkward but never absurd: a failure on them is
 * one that real data could cause.
 */
public final class Domains {
  private static final String LONG_TEXT = "a".repeat(70);
  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);

  /** Kinds that a constant in SQL says nothing about. */
  private static final Set<Kind> OPAQUE = Set.of(Kind.JSON, Kind.BINARY, Kind.OTHER);

  private Domains() {}

  /**
   * Values for a key column. They leave out 0, -1 and empty text, which pipelines are entitled to
   * use for "no key".
   */
  public static Domain forKey(Column source, Column target, Vocabulary vocabulary) {
    Column model = model(source, target);
    List<String> texts =
        switch (model.kind()) {
          case NUMBER, FLOAT -> List.of("1", "2", "3", "4", "10", "11", "101", "1000001");
          case TEXT -> List.of("a", "b", "c", "d", "aa", "A", "a a", "1", "01", "11", "1 1");
          default -> samples(model);
        };
    return domain(source, target, texts, joined(vocabulary.markers()));
  }

  /** Values for an attribute that goes from one column into another. */
  public static Domain forAttribute(Column source, Column target, Vocabulary vocabulary) {
    List<String> texts = new ArrayList<>(samples(model(source, target)));
    List<String> markers = new ArrayList<>();
    if (!OPAQUE.contains(model(source, target).kind())) {
      texts.addAll(vocabulary.words());
      markers.addAll(vocabulary.markers());
      markers.addAll(joined(vocabulary.markers()));
    }
    return domain(source, target, texts, markers);
  }

  /** Raw text that is typed on its way to the target must be text of that type. */
  private static Column model(Column source, Column target) {
    return source.kind() == Kind.TEXT && target.kind() != Kind.OTHER ? target : source;
  }

  private static List<String> samples(Column column) {
    return switch (column.kind()) {
      case NUMBER, FLOAT ->
          List.of(
              "1", "2", "3", "0", "-1", "-2", "10", "11", "1.1", "1.11", "1.111", "1.1111", "0.5",
              "100", "101", "1000", "100000", "100001", "2000000", "2000001");
      case TEXT ->
          List.of(
              "a",
              "b",
              "c",
              "aa",
              "A",
              "a ",
              " a",
              "a a",
              "",
              " ",
              "0",
              "1",
              "01",
              "11",
              "1 1",
              "a'b",
              "a%",
              "a_",
              "e",
              "é",
              "あ",
              LONG_TEXT.substring(58) + "b",
              LONG_TEXT.substring(58) + "c",
              LONG_TEXT + "b",
              LONG_TEXT + "c");
      case BOOLEAN -> List.of("false", "true");
      case DATE ->
          List.of(
              "2020-01-01",
              "2020-01-02",
              "2020-01-03",
              "2020-02-01",
              "2021-01-01",
              "2024-02-29",
              "1970-01-01",
              "2031-12-31");
      case TIME -> List.of("01:00", "02:00", "03:00", "13:00", "01:00:01", "00:00", "23:59:59");
      case TIMESTAMP, ZONED_TIMESTAMP ->
          List.of(
              "2020-01-01",
              "2020-01-02",
              "2020-01-03",
              "2020-01-01 12:00",
              "2020-01-01 00:00:01",
              "2020-01-01 00:00:01.001",
              "2021-01-01",
              "1970-01-01",
              "2031-12-31 23:59:59");
      case BINARY -> List.of("01", "02", "03", "0101", "0100", "00", "", "FF");
      case JSON ->
          switch (column.typeName()) {
            case "ARRAY" -> List.of("[1]", "[2]", "[3]", "[1,2]", "[2,1]", "[12]", "[]", "[\"1\"]");
            default ->
                List.of(
                    "{\"a\":1}",
                    "{\"a\":2}",
                    "{\"a\":3}",
                    "{\"a\":\"1\"}",
                    "{\"b\":1}",
                    "{\"a\":1,\"b\":1}",
                    "{\"a\":null}",
                    "{}");
          };
      case OTHER -> List.of();
    };
  }

  /** Values that look like two values with a separator between. */
  private static List<String> joined(List<String> separators) {
    return separators.stream()
        .flatMap(separator -> Lookalikes.SEEDS.stream().map(seed -> seed + separator + seed))
        .toList();
  }

  private static Domain domain(
      Column source, Column target, List<String> texts, List<String> markers) {
    List<Object> values = cells(source, target, texts.stream()).toList();
    Kind kind = model(source, target).kind();
    return new Domain(
        values,
        cells(source, target, markers.stream()).filter(cell -> !values.contains(cell)).toList(),
        true,
        n ->
            nth(kind, n)
                .map(value -> cells(source, target, Stream.of(value)).findFirst())
                .orElseGet(() -> Domain.of(values).series().apply(n)));
  }

  private static Optional<Object> nth(Kind kind, int n) {
    return Optional.ofNullable(
        switch (kind) {
          case NUMBER, FLOAT -> n + 1;
          case TEXT -> Integer.toString(n + 10, Character.MAX_RADIX);
          case DATE, TIMESTAMP, ZONED_TIMESTAMP -> FIRST_DAY.plusDays(n);
          case BINARY -> HexFormat.of().toHexDigits(n);
          case BOOLEAN, TIME, JSON, OTHER -> null;
        });
  }

  private static Stream<Object> cells(Column source, Column target, Stream<?> values) {
    Column model = model(source, target);
    return values
        .flatMap(value -> model.kind().cell(value).stream())
        .filter(cell -> isExact(model, cell) && hasRoom(target, cell))
        .flatMap(cell -> source.kind().cell(cell).stream())
        .filter(cell -> hasRoom(source, cell))
        .distinct();
  }

  /** Whether the column keeps the cell without rounding or padding it. */
  private static boolean isExact(Column column, Object cell) {
    String text = cell instanceof LocalTime || column.kind().isInstant() ? Cells.text(cell) : "";
    if (text.contains(".")) {
      return text.length() - text.indexOf('.') - 1 <= column.scale();
    }
    if (column.kind() == Kind.NUMBER && cell instanceof BigDecimal number) {
      return number.scale() <= column.scale();
    }
    return true;
  }

  private static boolean hasRoom(Column column, Object cell) {
    if (column.precision() <= 0) {
      return true;
    }
    return switch (column.kind()) {
      case NUMBER ->
          !(cell instanceof BigDecimal number)
              || number.signum() == 0
              || number.precision() - number.scale() <= column.precision() - column.scale();
      case TEXT -> !(cell instanceof String text) || text.length() <= column.precision();
      case BINARY -> cell.toString().length() <= 2L * column.precision();
      default -> true;
    };
  }
}
