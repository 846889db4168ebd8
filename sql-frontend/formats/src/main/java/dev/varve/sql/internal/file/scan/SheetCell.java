package dev.varve.sql.internal.file.scan;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.varve.sql.internal.file.raw.CellForm;
import dev.varve.sql.internal.file.write.PrintedRows;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;

/** A cell of a workbook as text. Excel stores a date as a number, which only its format tells. */
record SheetCell(int column, String text, CellForm form) {
  /** Excel shows 15 digits. The 17 that it saves would turn 19.99 into 19.989999999999998. */
  private static final MathContext SHOWN = new MathContext(15);

  private static final int MILLIS_PER_DAY = 86_400_000;

  /** The day after 9999-12-31. */
  private static final int END_OF_DAYS = 2_958_466;

  /** The parts of a number format that are no codes: quoted text, escapes, colors and locales. */
  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^\\]]*\\]|general|am/pm|e[-+]");

  /** The cell, unless it is empty. A formula counts as its saved result. */
  static Optional<SheetCell> of(Cell cell) {
    int column = cell.getColumnIndex();
    Object value = cell.getType() == CellType.ERROR ? cell.getRawValue() : cell.getValue();
    if (value instanceof BigDecimal number) {
      return Optional.of(ofNumber(cell, number));
    } else if (value instanceof Boolean) {
      return Optional.of(new SheetCell(column, value.toString(), CellForm.LITERAL));
    }
    String text = value == null ? "" : value.toString().strip();
    return text.isEmpty()
        ? Optional.empty()
        : Optional.of(new SheetCell(column, text, CellForm.QUOTED));
  }

  private static SheetCell ofNumber(Cell cell, BigDecimal number) {
    int column = cell.getColumnIndex();
    String codes = codes(cell);
    double days = number.doubleValue();
    if (!Double.isFinite(days) || Math.abs(number.scale()) > 400) {
      return new SheetCell(column, "#NUM!", CellForm.QUOTED);
    }
    boolean hasClock = CharMatcher.anyOf("hs").matchesAnyOf(codes);
    boolean hasDay = CharMatcher.anyOf(hasClock ? "yd" : "ymd").matchesAnyOf(codes);
    if ((hasDay || hasClock) && days >= 0 && days < END_OF_DAYS) {
      boolean isSpan = !hasDay && (days < 1 || codes.contains("["));
      return new SheetCell(
          column, isSpan ? span(days) : moment(cell.asDate(), hasClock), CellForm.STRING);
    }
    BigDecimal shown = (number.scale() == 0 ? number : number.round(SHOWN)).stripTrailingZeros();
    if (codes.matches("00+") && shown.scale() <= 0 && shown.signum() >= 0) {
      return new SheetCell(
          column, Strings.padStart(shown.toPlainString(), codes.length(), '0'), CellForm.QUOTED);
    }
    return new SheetCell(column, shown.toPlainString(), CellForm.LITERAL);
  }

  /** The codes of the cell's format in lower case. A built-in format has only a number. */
  private static String codes(Cell cell) {
    int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
    String format = cell.getDataFormatString();
    if (format == null) {
      boolean regional = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
      return id == 32 || id == 33 ? "h" : regional ? "y" : "";
    }
    return LITERALS.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  /** A time of day is kept even where the format hides it. */
  private static String moment(LocalDateTime time, boolean hasClock) {
    return hasClock || !time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? PrintedRows.iso(time)
        : time.toLocalDate().toString();
  }

  private static String span(double days) {
    Duration span = Duration.ofMillis(Math.round(days * MILLIS_PER_DAY));
    return String.format(
            Locale.ROOT,
            "%02d:%02d:%02d",
            span.toHours(),
            span.toMinutesPart(),
            span.toSecondsPart())
        + (span.toMillisPart() == 0
            ? ""
            : String.format(Locale.ROOT, ".%03d", span.toMillisPart()));
  }
}
