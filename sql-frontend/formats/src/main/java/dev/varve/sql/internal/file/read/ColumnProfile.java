package dev.varve.sql.internal.file.read;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.notation.DateText;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.raw.CellForm;
import dev.varve.sql.internal.file.raw.RawColumn;
import dev.varve.sql.internal.file.raw.RawRows;
import dev.varve.sql.internal.file.raw.Sample;
import dev.varve.sql.internal.type.datetime.DateTimeFormat;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What one file's column holds, in the same small room for any number of rows. */
final class ColumnProfile {
  /** A spreadsheet's day since 1927, a date without separators, or a count since 1970. */
  private static final Pattern TIME_NUMBER = Pattern.compile("(\\d{5}|\\d{8,19})([.,]\\d+)?");

  final NumberEvidence numbers = new NumberEvidence();
  final DateEvidence dates = new DateEvidence();

  private final Optional<DateTimeFormat> format;
  private final Map<CellKind, Integer> counts = new EnumMap<>(CellKind.class);
  private final Map<CellKind, Sample> firsts = new EnumMap<>(CellKind.class);
  private final Set<CellForm> forms = EnumSet.noneOf(CellForm.class);
  private boolean clocks;
  private boolean leadingZeros;
  private final Set<String> truths = new HashSet<>();
  private boolean onlyTruths = true;
  private final Map<String, Sample> gaps = new LinkedHashMap<>();
  private int nulls;
  private boolean timeNumbers = true;

  ColumnProfile(RawRows rows, int field, ReadOptions options) {
    this.format = options.timestampFormat();
    RawColumn cells = rows.column(field);
    this.nulls = rows.size();
    cells.forEachExample(
        (row, count) ->
            add(
                new Sample(requireNonNull(cells.text(row)).strip(), rows.line(row)),
                cells.form(row),
                count));
  }

  private void add(Sample value, CellForm form, int count) {
    String text = value.text();
    CellKind kind = CellKind.of(text);
    nulls -= count;
    if (kind == CellKind.GAP) {
      if (form != CellForm.STRING || !text.isEmpty()) {
        gaps.putIfAbsent(text, value);
      }
      return;
    }
    DateText formatted =
        format.isEmpty() || kind == CellKind.NUMBER ? null : DateText.parse(text, format.get());
    if (formatted != null) {
      kind = CellKind.DATE;
      dates.add(value, formatted);
    } else if (kind.family() == CellKind.DATE) {
      dates.add(value);
    } else if (kind.family() == CellKind.NUMBER) {
      kind = form == CellForm.LITERAL ? CellKind.NUMBER : kind;
      numbers.add(
          kind == CellKind.AMOUNT ? new Sample(CellKind.undressed(text), value.line()) : value);
      leadingZeros |= kind == CellKind.CODE && text.startsWith("0");
      timeNumbers = timeNumbers && TIME_NUMBER.matcher(text).matches();
    } else {
      clocks = clocks || DateText.clock(text) != null;
    }
    counts.merge(kind, count, Integer::sum);
    firsts.merge(kind, value, Sample::orEarlier);
    forms.add(form);
    onlyTruths = onlyTruths && CellKind.truth(text) != null;
    if (onlyTruths) {
      truths.add(text);
    }
  }

  /** The kinds of its values. Gaps are no values. */
  Set<CellKind> kinds() {
    return counts.keySet();
  }

  int count(Predicate<CellKind> kinds) {
    return counts.entrySet().stream()
        .filter(e -> kinds.test(e.getKey()))
        .mapToInt(Map.Entry::getValue)
        .sum();
  }

  Optional<Sample> first(Predicate<CellKind> kinds) {
    return firsts.entrySet().stream()
        .filter(first -> kinds.test(first.getKey()))
        .map(Map.Entry::getValue)
        .reduce(Sample::orEarlier);
  }

  boolean hasLeadingZeros() {
    return leadingZeros;
  }

  /** Whether any value is a time of day. */
  boolean hasClocks() {
    return clocks;
  }

  Set<CellForm> forms() {
    return forms;
  }

  /** Whether every value is a word such as {@code yes} or {@code 0}. */
  boolean areTruths() {
    return onlyTruths;
  }

  /** Those words. */
  Set<String> truths() {
    return truths;
  }

  /** Where each text such as {@code n/a} first occurs. */
  Map<String, Sample> gaps() {
    return gaps;
  }

  boolean hasNulls() {
    return nulls > 0;
  }

  /** Whether every number has the size of a date or time that was saved as one. */
  boolean numbersMayBeTimes() {
    return timeNumbers;
  }
}
