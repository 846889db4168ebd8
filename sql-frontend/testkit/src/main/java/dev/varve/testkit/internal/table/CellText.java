package dev.varve.testkit.internal.table;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells and orders cells: values in the one form that {@link Kind} gives them. */
public final class CellText {
  /** Numbers by value and the rest by text, which is also the order of times. NULL is last. */
  public static final Comparator<@Nullable Object> ORDER = Comparator.nullsLast(CellText::compare);

  public static final Comparator<Iterable<@Nullable Object>> ROW_ORDER =
      Comparators.lexicographical(ORDER);

  private CellText() {}

  /** The cell as a test file spells it. */
  public static String text(@Nullable Object cell) {
    if (cell == null) {
      return "NULL";
    }
    if (cell instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (cell instanceof LocalDateTime time) {
      return time.toLocalDate() + " " + text(time.toLocalTime());
    }
    if (cell instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return cell.equals("") ? "(empty)" : cell.toString();
  }

  /** The cell for a reader: text that could be misread is quoted, and midnight is left unsaid. */
  public static String shown(@Nullable Object cell) {
    if (cell instanceof String text) {
      boolean plain =
          !text.isEmpty()
              && text.equals(text.strip())
              && !text.equalsIgnoreCase("NULL")
              && !text.contains("|")
              && !text.startsWith("'");
      return plain ? text : "'" + text + "'";
    }
    if (cell instanceof LocalDateTime time && time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      return time.toLocalDate().toString();
    }
    return text(cell);
  }

  public static List<String> shownEach(List<? extends @Nullable Object> cells) {
    return cells.stream().map(CellText::shown).toList();
  }

  /** The first few of some cells, as a list in a sentence. */
  public static String shownFew(List<? extends @Nullable Object> cells) {
    int most = 4;
    return cells.stream()
        .limit(most)
        .map(CellText::shown)
        .collect(
            joining(
                ", ", "", cells.size() > most ? " and " + (cells.size() - most) + " more" : ""));
  }

  /** Several cells as one phrase: {@code 7}, or {@code (7, gold)}. */
  public static String shownTogether(List<? extends @Nullable Object> cells) {
    return cells.size() == 1
        ? shown(cells.get(0))
        : cells.stream().map(CellText::shown).collect(joining(", ", "(", ")"));
  }

  private static int compare(Object first, Object second) {
    if (first instanceof BigDecimal a && second instanceof BigDecimal b) {
      return a.compareTo(b);
    }
    int numbersFirst = Boolean.compare(second instanceof BigDecimal, first instanceof BigDecimal);
    return numbersFirst != 0 ? numbersFirst : text(first).compareTo(text(second));
  }
}
