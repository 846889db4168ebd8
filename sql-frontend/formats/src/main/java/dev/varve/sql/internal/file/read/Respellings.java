package dev.varve.sql.internal.file.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Strings;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DateText;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.raw.RawColumn;
import dev.varve.sql.internal.file.raw.Sample;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the values that one file of a run writes differently from another, as saving it again does.
 * Compared as they stand, they would make false versions or false keys.
 */
final class Respellings {
  /** A spreadsheet shows a number of this many digits with an exponent, and saves what it shows. */
  private static final int ROUNDED_FROM_DIGITS = 12;

  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern PADDED = Pattern.compile("0\\d+");
  private static final Pattern CLOCK_PARTS = Pattern.compile("\\d:\\d\\d(:\\d\\d([.,]\\d)?)?");

  /** One value as a file writes it. */
  private record Written(FileColumn column, Sample first, Set<String> spellings) {}

  private record Clash(Written earlier, Written later) {}

  private final List<FileColumn> columns;

  private final boolean keys;

  /** Among keys, a word in another letter case or width is the same value too. */
  Respellings(List<FileColumn> columns, boolean keys) {
    this.columns = columns;
    this.keys = keys;
  }

  boolean exist() {
    return find((column, text) -> text).isPresent();
  }

  /** Fails if two files share a value but no spelling of it, once their texts are mended. */
  void refuse(BiFunction<FileColumn, String, String> mended) {
    Clash clash = find(mended).orElse(null);
    if (clash == null) {
      return;
    }
    FileColumn column = clash.later.column;
    Sample value = clash.later.first;
    String remedy = "Save the files alike";
    if (columns.stream().allMatch(c -> c.profile().count(k -> k.family() != CellKind.NUMBER) == 0)
        && !value.text().endsWith("%")) {
      remedy =
          "Set "
              + column.options().spell(ReadOption.NUMBER, column.name())
              + " if zeros and signs make no difference";
    } else if (columns.stream()
        .allMatch(c -> c.profile().kinds().equals(Set.of(CellKind.SHORT_DATE)))) {
      remedy =
          "Set "
              + column
                  .options()
                  .spell(ReadOption.DATE_ORDER, column.dateOrders().iterator().next().label())
              + " if these are dates with two-digit years";
    } else {
      for (FileColumn other : columns) {
        CellKind family = CellKind.of(value.text()).family();
        Optional<Sample> odd = other.profile().first(kind -> kind.family() != family);
        if (odd.isPresent() && family != CellKind.WORD) {
          remedy =
              "The column is text because of %s at %s. Mend that or save the files alike"
                  .formatted(odd.get(), place(other, odd.get()));
          break;
        }
      }
    }
    throw column.fault(
        value.line(),
        "%s is written %s at %s. %s, %s"
            .formatted(
                value,
                clash.earlier.first,
                place(clash.earlier.column, clash.earlier.first),
                remedy,
                column.orText()));
  }

  private Optional<Clash> find(BiFunction<FileColumn, String, String> mended) {
    Map<Object, Written> earlier = new HashMap<>();
    for (FileColumn column : columns.size() > 1 ? columns : List.<FileColumn>of()) {
      Map<Object, Written> own = new LinkedHashMap<>();
      for (Sample value : column.values()) {
        for (Object meaning : meanings(column, value.text())) {
          own.computeIfAbsent(meaning, unused -> new Written(column, value, new HashSet<>(2)))
              .spellings
              .add(CellParsers.compose(mended.apply(column, value.text())));
        }
      }
      for (Map.Entry<Object, Written> entry : own.entrySet()) {
        Written other = earlier.putIfAbsent(entry.getKey(), entry.getValue());
        if (other != null && Collections.disjoint(other.spellings, entry.getValue().spellings)) {
          return Optional.of(new Clash(other, entry.getValue()));
        }
      }
    }
    return Optional.empty();
  }

  /** The numbers, times or flags that a text may stand for. */
  private List<Object> meanings(FileColumn column, String text) {
    List<Object> meanings = new ArrayList<>();
    switch (CellKind.of(text).family()) {
      case FLAG -> meanings.add(Boolean.valueOf(text));
      case NUMBER -> {
        String plain = CellKind.undressed(text).replace("%", "").strip();
        BigDecimal number = DecimalMark.POINT.parse(plain);
        number = number == null ? DecimalMark.COMMA.parse(plain) : number;
        // 12E3 and 12E4 are more likely codes than are 12000 and 120000 their twins.
        if (number != null && !text.matches("\\d+[eE]\\d+")) {
          meanings.add(number.stripTrailingZeros());
        }
      }
      case DATE -> {
        for (DateOrder order : column.profile().dates.fittingOrders()) {
          Optional.ofNullable(DateText.parse(text, order))
              .ifPresent(date -> meanings.add(date.local()));
        }
      }
      default -> {
        Optional.ofNullable(DateText.clock(text)).ifPresent(meanings::add);
        if (keys) {
          meanings.add(Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT));
        }
      }
    }
    return meanings;
  }

  /**
   * Gives back the leading zeros that a spreadsheet took. That is certain where the files that have
   * such zeros pad every number to one width, and another file has none but shares values with
   * them.
   */
  BiFunction<FileColumn, String, String> withLostZeros() {
    Set<String> codes = new HashSet<>();
    List<FileColumn> others = new ArrayList<>();
    for (FileColumn column : columns) {
      List<String> numbers =
          column.profile().kinds().contains(CellKind.CODE)
              ? digits(column).map(Sample::text).toList()
              : List.of();
      if (numbers.stream().anyMatch(PADDED.asMatchPredicate())) {
        codes.addAll(numbers);
      } else {
        others.add(column);
      }
    }
    if (codes.stream().map(String::length).distinct().count() != 1) {
      return (column, text) -> text;
    }
    int width = codes.iterator().next().length();
    Set<FileColumn> stripped = new HashSet<>();
    for (FileColumn column : others) {
      digits(column)
          .filter(
              v ->
                  v.text().length() < width
                      && codes.contains(Strings.padStart(v.text(), width, '0')))
          .findFirst()
          .ifPresent(
              value -> {
                stripped.add(column);
                column.warn(
                    value.line(),
                    "put back the leading zeros of "
                        + value
                        + " and its like, as other files have them");
              });
    }
    return (column, text) ->
        stripped.contains(column) && DIGITS.matcher(text).matches()
            ? Strings.padStart(text, width, '0')
            : text;
  }

  private static Stream<Sample> digits(FileColumn column) {
    return column.values().stream().filter(value -> DIGITS.matcher(value.text()).matches());
  }

  /** Fails if a number such as 1.23457E+11 is what is left of a longer one in another file. */
  void refuseRoundedNumbers() {
    for (FileColumn column : columns.size() > 1 ? columns : List.<FileColumn>of()) {
      Map<BigDecimal, Sample> brief = new HashMap<>();
      for (Sample value :
          column.profile().numbers.hasExponents() ? column.values() : List.<Sample>of()) {
        BigDecimal number = DecimalMark.POINT.parse(value.text().replace(',', '.'));
        if (number != null
            && number.scale() < 0
            && number.precision() - number.scale() >= ROUNDED_FROM_DIGITS) {
          brief.putIfAbsent(number.stripTrailingZeros(), value);
        }
      }
      Set<Integer> precisions =
          brief.keySet().stream().map(n -> Math.max(6, n.precision())).collect(toSet());
      for (FileColumn other : brief.isEmpty() ? List.<FileColumn>of() : columns) {
        for (Sample full : digits(other).toList()) {
          BigDecimal number = new BigDecimal(full.text());
          for (int precision : precisions) {
            BigDecimal rounded = number.round(new MathContext(precision)).stripTrailingZeros();
            if (rounded.compareTo(number) != 0 && brief.containsKey(rounded)) {
              throw lostDigits(column, brief.get(rounded), other, full);
            }
          }
        }
      }
    }
  }

  /** Fails if a file that writes no seconds, say, holds what is left of a time in another file. */
  void refuseCutTimes(TimeColumns times) {
    if (columns.size() == 1 || columns.stream().noneMatch(c -> c.profile().dates.hasTimes())) {
      return;
    }
    List<ChronoUnit> units = columns.stream().map(Respellings::finestUnit).toList();
    FileColumn fine = columns.get(units.indexOf(Collections.min(units)));
    for (int i = 0; i < columns.size(); i++) {
      ChronoUnit unit = units.get(i);
      if (unit == Collections.min(units)
          || columns.get(i).profile().kinds().contains(CellKind.NUMBER)) {
        continue;
      }
      Map<LocalDateTime, Sample> cut = times.values(columns.get(i));
      Map<LocalDateTime, Sample> whole = times.values(fine);
      cut.keySet().removeAll(whole.keySet());
      for (Map.Entry<LocalDateTime, Sample> time : whole.entrySet()) {
        Sample rest = cut.get(time.getKey().truncatedTo(unit));
        if (rest != null) {
          throw lostDigits(columns.get(i), rest, fine, time.getValue());
        }
      }
    }
  }

  private static ChronoUnit finestUnit(FileColumn column) {
    ChronoUnit[] finest = {ChronoUnit.DAYS};
    RawColumn cells = column.file().rows().column(column.field());
    cells.forEachExample(
        (row, count) -> {
          Matcher clock = CLOCK_PARTS.matcher(requireNonNull(cells.text(row)));
          if (clock.find()) {
            ChronoUnit unit =
                clock.group(2) != null
                    ? ChronoUnit.NANOS
                    : clock.group(1) != null ? ChronoUnit.SECONDS : ChronoUnit.MINUTES;
            finest[0] = Collections.min(List.of(finest[0], unit));
          }
        });
    return finest[0];
  }

  private static SqlError lostDigits(
      FileColumn column, Sample rest, FileColumn other, Sample full) {
    return column.fault(
        rest.line(),
        "%s looks like %s at %s, after a spreadsheet has dropped digits. Export the file again, %s"
            .formatted(rest, full, place(other, full), column.orText()));
  }

  private static String place(FileColumn column, Sample value) {
    return column.file().name() + ", line " + value.line();
  }
}
