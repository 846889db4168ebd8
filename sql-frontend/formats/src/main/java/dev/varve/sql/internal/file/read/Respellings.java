package dev.varve.sql.internal.file.read;

import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DateText;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.raw.Sample;
import java.math.BigDecimal;
import java.text.Normalizer;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the values that one file of a run writes differently from another, as saving it again does.
 * Compared as they stand, they would make false versions or false keys.
 */
final class Respellings {
  private static final Pattern DIGITS = Pattern.compile("\\d+");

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
                  .formatted(odd.get(), other.place(odd.get()));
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
                clash.earlier.column.place(clash.earlier.first),
                remedy,
                column.orText()));
  }

  private Optional<Clash> find(BiFunction<FileColumn, String, String> mended) {
    if (columns.size() == 1 || !hasTwoSpellings()) {
      return Optional.empty();
    }
    Map<Object, Written> earlier = new HashMap<>();
    for (FileColumn column : columns) {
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

  /** Whether any value has two spellings at all. Each text is examined once, not once a file. */
  private boolean hasTwoSpellings() {
    Set<String> texts = new HashSet<>();
    Multiset<Object> meanings = HashMultiset.create();
    for (FileColumn column : columns) {
      column.forEachText(
          text -> {
            if (texts.add(text)) {
              meanings.addAll(new HashSet<>(meanings(column, text)));
            }
          });
    }
    return meanings.size() > meanings.elementSet().size();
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
    List<FileColumn> others = columns.stream().filter(c -> !c.profile().hasLeadingZeros()).toList();
    Set<String> codes = new HashSet<>();
    for (FileColumn column : columns) {
      if (!others.isEmpty() && column.profile().hasLeadingZeros()) {
        digits(column).forEach(code -> codes.add(code.text()));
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
}
