package dev.varve.testkit.internal.generate;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses a column's values: those samples and constants of the SQL that it has room for. */
public final class Domains {

  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);

  /** Kinds that a constant in SQL says nothing about. */
  private static final Set<Kind> OPAQUE = Set.of(Kind.JSON, Kind.BINARY, Kind.OTHER);

  private Domains() {}

  /** Values for a key column. */
  public static Domain forKey(ResultColumn source, ResultColumn target, Vocabulary vocabulary) {
    List<String> texts = Samples.keys(model(source, target), target);
    return domain(source, target, texts, joined(vocabulary.markers()));
  }

  /** Values for an attribute that goes from one column into another. */
  public static Domain forAttribute(
      ResultColumn source, ResultColumn target, Vocabulary vocabulary) {
    List<String> texts = new ArrayList<>(Samples.attributes(model(source, target), target));
    List<String> markers = new ArrayList<>();
    if (!OPAQUE.contains(model(source, target).kind())) {
      texts.addAll(vocabulary.words());
      markers.addAll(vocabulary.markers());
      markers.addAll(joined(vocabulary.markers()));
    }
    return domain(source, target, texts, markers);
  }

  /** Raw text that is typed on its way to the target must be text of that type. */
  private static ResultColumn model(ResultColumn source, ResultColumn target) {
    return source.kind() == Kind.TEXT && target.kind() != Kind.OTHER ? target : source;
  }

  /** Values that look like two values with a separator between. */
  private static List<String> joined(List<String> separators) {
    return separators.stream()
        .flatMap(separator -> Lookalikes.SEEDS.stream().map(seed -> seed + separator + seed))
        .toList();
  }

  private static Domain domain(
      ResultColumn source, ResultColumn target, List<String> texts, List<String> markers) {
    List<Object> values = cells(source, target, texts.stream()).toList();
    Kind kind = model(source, target).kind();
    return new Domain(
        values,
        cells(source, target, markers.stream())
            .filter(cell -> !values.contains(cell))
            .collect(toImmutableSet()),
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

  private static Stream<Object> cells(ResultColumn source, ResultColumn target, Stream<?> values) {
    ResultColumn model = model(source, target);
    return values
        .flatMap(value -> model.kind().cell(value).stream())
        .filter(cell -> isExact(model, cell) && hasRoom(target, cell))
        .flatMap(cell -> source.kind().cell(cell).stream())
        .filter(cell -> hasRoom(source, cell))
        .distinct();
  }

  /** Whether the column keeps the cell without rounding or padding it. */
  private static boolean isExact(ResultColumn column, Object cell) {
    String text = cell instanceof LocalTime || column.kind().isInstant() ? CellText.text(cell) : "";
    if (text.contains(".")) {
      return text.length() - text.indexOf('.') - 1 <= column.scale();
    }
    if (column.kind() == Kind.NUMBER && cell instanceof BigDecimal number) {
      return number.scale() <= column.scale();
    }
    return true;
  }

  private static boolean hasRoom(ResultColumn column, Object cell) {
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
