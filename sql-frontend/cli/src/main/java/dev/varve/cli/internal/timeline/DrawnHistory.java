package dev.varve.cli.internal.timeline;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.sql.internal.display.Lane;
import dev.varve.sql.internal.display.Lane.Bar;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a history, sound or not, and the part that each column plays.
 *
 * @param tracked the columns whose values tell one version from the next
 * @param openEnd the time that stands for no end, besides NULL
 * @param lastMoment how long an end itself lasts, where ends are inclusive; otherwise zero
 */
public record DrawnHistory(
    PrintedRows rows,
    List<Integer> keys,
    List<Integer> tracked,
    int from,
    int to,
    @Nullable LocalDateTime openEnd,
    Duration lastMoment) {

  /** The row numbers of each key, in the order of keys and then of starts. */
  List<int[]> byKey() {
    Column[] key = keys.stream().map(rows.cells()::column).toArray(Column[]::new);
    KeyTable table = new KeyTable(key.length);
    int[] keyOfRow = table.addAll(key, rows.size());
    int[] sizes = new int[table.size()];
    Arrays.stream(keyOfRow).forEach(number -> sizes[number]++);
    int[][] groups = new int[sizes.length][];
    Arrays.setAll(groups, number -> new int[sizes[number]]);
    for (int row = rows.size() - 1; row >= 0; row--) {
      groups[keyOfRow[row]][--sizes[keyOfRow[row]]] = row;
    }
    Comparator<Integer> byStart = order(from);
    for (int[] group : groups) {
      Ints.asList(group).sort(byStart);
    }
    Comparator<Integer> byKey =
        keys.stream().map(this::order).reduce(Comparator::thenComparing).orElseThrow();
    Arrays.sort(groups, Comparator.comparing(group -> group[0], byKey));
    return Arrays.asList(groups);
  }

  /**
   * This history with inclusive ends, which last the coarsest unit in which every time is whole.
   */
  public DrawnHistory inclusive() {
    List<LocalDateTime> times =
        IntStream.range(0, rows.size())
            .boxed()
            .flatMap(row -> Stream.of(start(row), drawnEnd(row)))
            .filter(Objects::nonNull)
            .toList();
    ChronoUnit unit =
        Stream.of(
                ChronoUnit.DAYS,
                ChronoUnit.MINUTES,
                ChronoUnit.SECONDS,
                ChronoUnit.MILLIS,
                ChronoUnit.MICROS)
            .filter(
                coarse -> times.stream().allMatch(time -> time.truncatedTo(coarse).equals(time)))
            .findFirst()
            .orElse(ChronoUnit.NANOS);
    return new DrawnHistory(rows, keys, tracked, from, to, openEnd, unit.getDuration());
  }

  /** The drawing of one key's rows. Each bar shows the values that ever change for that key. */
  Lane lane(int[] group) {
    List<Integer> changing = tracked.stream().filter(column -> changes(group, column)).toList();
    List<Integer> shown = changing.isEmpty() ? tracked : changing;
    List<Bar> bars = new ArrayList<>();
    for (int row : group) {
      LocalDateTime start = start(row);
      if (start != null) {
        List<Integer> filled = shown.stream().filter(c -> rows.text(row, c) != null).toList();
        bars.add(new Bar(start, drawnEnd(row), text(row, filled)));
      }
    }
    return new Lane(text(group[0], keys), bars);
  }

  @Nullable LocalDateTime start(int row) {
    return Instants.at(rows, row, from);
  }

  /** The end as it is stored. */
  @Nullable LocalDateTime end(int row) {
    return Instants.at(rows, row, to);
  }

  /** The parts of a row's key as SQL casts them to text, which is how CHECK HISTORY names them. */
  List<@Nullable String> keyAsSqlText(int row) {
    List<@Nullable String> parts = new ArrayList<>();
    for (int column : keys) {
      Cast toText = Cast.of(rows.type(column), SqlType.VARCHAR);
      parts.add((String) toText.apply(rows.cells().column(column).get(row), Formats.DEFAULT));
    }
    return parts;
  }

  /** An end that looks like a stand-in for none, but was not declared as one. */
  public Optional<LocalDateTime> undeclaredOpenEnd() {
    return IntStream.range(0, rows.size())
        .mapToObj(this::end)
        .filter(end -> end != null && Instants.isFarOff(end) && !end.equals(openEnd))
        .findFirst();
  }

  /** An end that is far off is drawn as open, or it would squeeze all else into a corner. */
  @Nullable LocalDateTime drawnEnd(int row) {
    LocalDateTime end = end(row);
    return end == null || end.equals(openEnd) || Instants.isFarOff(end)
        ? null
        : end.plus(lastMoment);
  }

  private boolean changes(int[] group, int column) {
    Column cells = rows.cells().column(column);
    return Arrays.stream(group).anyMatch(row -> !cells.sameCell(row, cells, group[0]));
  }

  private String text(int row, List<Integer> columns) {
    return columns.stream()
        .map(column -> Objects.requireNonNullElse(rows.text(row, column), "NULL"))
        .collect(joining(", "));
  }

  private Comparator<Integer> order(int column) {
    Column cells = rows.cells().column(column);
    return Comparator.comparing(cells::get, Comparator.nullsLast(rows.type(column)::compare));
  }
}
