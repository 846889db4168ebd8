package dev.varve.sql.internal.file.read;

import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DecimalMark;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * How a file spells numbers and dates, as far as some of its columns prove it and none disagrees.
 * That settles the columns whose own values could be read either way.
 *
 * @param delimiter empty for JSON
 */
record Conventions(String delimiter, Optional<DecimalMark> mark, Optional<DateOrder> order) {
  static Conventions of(String delimiter, List<ColumnEvidence> columns) {
    return new Conventions(
        delimiter,
        proven(List.of(DecimalMark.values()), columns, (c, mark) -> c.numbers.proves(mark)),
        proven(List.of(DateOrder.values()), columns, (c, order) -> c.dates.proves(order)));
  }

  private static <T> Optional<T> proven(
      List<T> choices, List<ColumnEvidence> columns, BiPredicate<ColumnEvidence, T> proves) {
    List<T> proven =
        choices.stream()
            .filter(choice -> columns.stream().anyMatch(column -> proves.test(column, choice)))
            .toList();
    return proven.size() == 1 ? Optional.of(proven.get(0)) : Optional.empty();
  }
}
