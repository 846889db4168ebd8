package dev.varve.sql.internal.file.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.math.LongMath;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DateText;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.notation.TimeUnit;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.raw.Sample;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.FormatParameter;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a run that hold the same dates or times, and what their clear values settle.
 *
 * <p>A file that was saved again holds mostly the dates that the others hold. So the order of
 * {@code 03/04/26}, its century, and whether 43549 counts a spreadsheet's days are certain if only
 * one reading gives dates that are known. The times of changes differ from file to file, and settle
 * only a century.
 */
final class TimeColumns {
  /** How far outside the known years a two-digit year may still lie. */
  private static final int NEARBY_YEARS = 25;

  private final List<FileColumn> columns;
  private final boolean repeats;
  private final Supplier<NavigableSet<LocalDate>> known = Suppliers.memoize(this::findKnown);

  private TimeColumns(List<FileColumn> columns, boolean repeats) {
    this.columns = columns;
    this.repeats = repeats;
  }

  /** Columns of an attribute, such as a birthday. */
  static TimeColumns ofValues(List<FileColumn> columns) {
    return new TimeColumns(columns, true);
  }

  /** Columns that say when something happened. */
  static TimeColumns ofInstants(List<FileColumn> columns) {
    return new TimeColumns(columns, false);
  }

  /** Whether the session has no format of its own for this type, which would decide alone. */
  static boolean isAutomatic(SqlType type, Formats formats) {
    FormatParameter format =
        type.isTimestamp()
            ? FormatParameter.TIMESTAMP_INPUT_FORMAT
            : FormatParameter.DATE_INPUT_FORMAT;
    return formats.parameter(format).equalsIgnoreCase("AUTO");
  }

  ColumnType type() {
    if (lacksZone()) {
      FileColumn column =
          columns.stream()
              .filter(c -> c.profile().dates.firstWithoutOffset().isPresent())
              .findFirst()
              .orElseThrow();
      Sample local = column.profile().dates.firstWithoutOffset().orElseThrow();
      throw column.fault(
          local.line(),
          "%s has no UTC offset, but other times have one. Name its zone, as in %s."
              .formatted(local, column.options().spell(ReadOption.TIME_ZONE, "UTC")));
    }
    boolean offsets = false;
    boolean times = false;
    for (FileColumn column : columns) {
      offsets |= column.profile().dates.hasOffsets();
      times |= column.profile().dates.hasTimes();
      Sample number = column.profile().first(CellKind.NUMBER::equals).orElse(null);
      if (number != null) {
        Optional<TimeUnit> unit = unit(column);
        offsets |= unit.isPresent() && unit.get() != TimeUnit.SPREADSHEET;
        times |=
            column.profile().numbers.hasFractions() || number.text().length() > "YYYYMMDD".length();
      }
    }
    // Files that were exported in different zones agree only about instants.
    boolean oneZone =
        columns.stream()
                .map(c -> c.profile().dates.offsets())
                .filter(some -> !some.isEmpty())
                .distinct()
                .count()
            <= 1;
    SqlType zoned = repeats && oneZone ? SqlType.TIMESTAMP_TZ : SqlType.TIMESTAMP_LTZ;
    SqlType type =
        offsets || (times && hasZone()) ? zoned : times ? SqlType.TIMESTAMP_NTZ : SqlType.DATE;
    return new ColumnType(type, type.scale(), (column, formats) -> parser(column, type, formats));
  }

  /** Whether only some times have an offset, and no option gives the others one. */
  boolean lacksZone() {
    return columns.stream().anyMatch(column -> column.profile().dates.hasOffsets())
        && columns.stream()
            .anyMatch(column -> column.profile().dates.firstWithoutOffset().isPresent())
        && !hasZone();
  }

  private boolean hasZone() {
    return columns.stream().allMatch(column -> column.options().has(ReadOption.TIME_ZONE));
  }

  Function<String, @Nullable Object> parser(FileColumn column, SqlType type, Formats formats) {
    if (!isAutomatic(type, formats)) {
      return CellParsers.exactly(type, formats);
    }
    TimeReader reader = reader(column);
    Optional<ZoneId> zone = column.options().timeZone();
    Cast fromLocal = Cast.of(SqlType.TIMESTAMP_NTZ, type);
    Cast fromOffset = Cast.of(SqlType.TIMESTAMP_TZ, type);
    return text -> {
      DateText written = reader.read(text);
      // A count since 1970 has no offset of its own to lose.
      if (isCutShort(written, type)
          || (losesOffset(written, type, zone.orElse(formats.zone()))
              && !DecimalMark.isNumber(text))) {
        throw CellParsers.loss(text, type);
      }
      ZoneId place = written.offset() == null ? zone.orElse(null) : written.offset();
      return place == null
          ? fromLocal.apply(SqlType.TIMESTAMP_NTZ.cell(written.local()), formats)
          : fromOffset.apply(
              SqlType.TIMESTAMP_TZ.cell(written.local().atZone(place).toOffsetDateTime()), formats);
    };
  }

  private static boolean isCutShort(DateText written, SqlType type) {
    long nanos = written.local().toLocalTime().toNanoOfDay();
    return type.isTimestamp() ? nanos % LongMath.pow(10, 9 - type.scale()) != 0 : nanos != 0;
  }

  private static boolean losesOffset(DateText written, SqlType type, ZoneId zone) {
    return written.offset() != null
        && (type.kind() == SqlType.Kind.DATE || type.kind() == SqlType.Kind.TIMESTAMP_NTZ)
        && !zone.getRules().isValidOffset(written.local(), written.offset());
  }

  /** The wall-clock times of a column's dates. */
  Map<LocalDateTime, Sample> values(FileColumn column) {
    DateOrder order = order(column);
    Map<LocalDateTime, Sample> values = new LinkedHashMap<>();
    for (Sample value : column.values()) {
      Optional.ofNullable(DateText.parse(value.text(), order))
          .ifPresent(date -> values.putIfAbsent(date.local(), value));
    }
    return values;
  }

  private TimeReader reader(FileColumn column) {
    return new TimeReader(
        column.options(),
        order(column),
        unit(column),
        this::inCentury,
        repeats ? column.orText() : "");
  }

  private DateOrder order(FileColumn column) {
    Set<DateOrder> orders = column.dateOrders();
    if (orders.size() == 1) {
      return orders.iterator().next();
    }
    if (repeats) {
      List<String> doubtful =
          column.values().stream()
              .map(Sample::text)
              .filter(text -> readings(text, orders).size() > 1)
              .toList();
      List<DateOrder> matching =
          orders.stream()
              .filter(order -> areKnown(doubtful, text -> DateText.parse(text, order)))
              .toList();
      if (matching.size() == 1) {
        return matching.get(0);
      }
    }
    Sample inDoubt = column.profile().dates.firstInDoubt(orders).orElseThrow();
    throw column.fault(
        inDoubt.line(),
        "%s could be %s, and no date in the file settles it. Set %s."
            .formatted(
                inDoubt,
                orders.stream().map(DateOrder::description).collect(joining(" or ")),
                orders.stream()
                    .map(order -> column.options().spell(ReadOption.DATE_ORDER, order.label()))
                    .collect(joining(" or "))));
  }

  /** What the column's numbers count. */
  private Optional<TimeUnit> unit(FileColumn column) {
    Optional<TimeUnit> stated = column.options().timeUnit();
    Sample first = column.profile().first(CellKind.NUMBER::equals).orElse(null);
    if (!repeats || first == null || !first.text().matches("\\d{5}(\\D.*)?")) {
      return stated;
    }
    List<String> numbers =
        column.values().stream().map(Sample::text).filter(DecimalMark::isNumber).toList();
    if (areKnown(numbers, TimeUnit.SPREADSHEET::time)) {
      column.warn(
          first.line(),
          "read " + first + " and its like as a spreadsheet's dates, which other files have");
      return Optional.of(TimeUnit.SPREADSHEET);
    }
    // Any other unit was stated for the times of changes.
    return stated.filter(TimeUnit.SPREADSHEET::equals);
  }

  /** Whether at least half of the texts give known dates. */
  private boolean areKnown(List<String> texts, Function<String, @Nullable DateText> reading) {
    long matches =
        texts.stream()
            .map(reading)
            .filter(date -> date != null && centuries(date).anyMatch(known.get()::contains))
            .count();
    return matches > 0 && 2 * matches >= texts.size();
  }

  /** The one day that a two-digit year can mean beside the known dates. */
  private Optional<LocalDate> inCentury(DateText date) {
    List<LocalDate> days = centuries(date).filter(known.get()::contains).toList();
    if (days.isEmpty()) {
      days =
          centuries(date)
              .filter(
                  day ->
                      !known
                          .get()
                          .subSet(day.minusYears(NEARBY_YEARS), day.plusYears(NEARBY_YEARS))
                          .isEmpty())
              .toList();
    }
    return days.size() == 1 ? Optional.of(days.get(0)) : Optional.empty();
  }

  private static Stream<LocalDate> centuries(DateText date) {
    int year = date.date().getYear() % 100;
    return date.shortYear()
        ? Stream.of(date.date().withYear(1900 + year), date.date().withYear(2000 + year))
        : Stream.of(date.date());
  }

  /** The dates that are written in full and can be read in only one way. */
  private NavigableSet<LocalDate> findKnown() {
    NavigableSet<LocalDate> dates = new TreeSet<>();
    for (FileColumn column : columns) {
      Set<DateOrder> orders = column.dateOrders();
      for (Sample value : column.values()) {
        Set<DateText> readings = readings(value.text(), orders);
        if (readings.size() == 1) {
          readings.stream()
              .filter(date -> !date.shortYear())
              .forEach(date -> dates.add(date.date()));
        }
      }
    }
    return dates;
  }

  private static Set<DateText> readings(String text, Set<DateOrder> orders) {
    return orders.stream()
        .map(order -> DateText.parse(text, order))
        .filter(Objects::nonNull)
        .collect(toSet());
  }
}
