package dev.varve.sql.internal.file.read;

import static dev.varve.sql.internal.file.notation.DecimalMark.COMMA;
import static dev.varve.sql.internal.file.notation.DecimalMark.POINT;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.scan.ColumnNames;
import dev.varve.sql.internal.file.scan.Sample;
import java.util.List;
import java.util.Optional;

/**
 * A column of a file, and the verdict on its evidence. A doubt about its spelling is raised only
 * when the column is to be read as numbers or as dates.
 */
public final class FileColumn {
  /** What all of a column's values are. */
  enum Content {
    NOTHING,
    BOOLEANS,
    NUMBERS,
    DATES,
    NESTED,
    TEXT
  }

  private final InputFile file;
  private final ReadOptions options;
  private final Conventions conventions;
  private final String name;
  private final int field;
  private final ColumnEvidence evidence;

  FileColumn(
      InputFile file,
      ReadOptions options,
      Conventions conventions,
      String name,
      int field,
      ColumnEvidence evidence) {
    this.file = file;
    this.options = options;
    this.conventions = conventions;
    this.name = name;
    this.field = field;
    this.evidence = evidence;
  }

  /** The name as the file has it, without outer spaces. */
  public String name() {
    return name;
  }

  int field() {
    return field;
  }

  ColumnEvidence evidence() {
    return evidence;
  }

  ReadOptions options() {
    return options;
  }

  SqlError fault(long line, String problem) {
    return file.fault(line, "Column %s: %s", name, problem);
  }

  Content content() {
    if (options.flag(ReadOption.ALL_VARCHAR).orElse(false)
        || options.list(ReadOption.TEXT).stream().anyMatch(text -> ColumnNames.match(text, name))) {
      return Content.TEXT;
    }
    if (evidence.first() == null) {
      return Content.NOTHING;
    }
    if (evidence.hasNestedJson()) {
      return Content.NESTED;
    }
    if (!evidence.dates.fittingOrders().isEmpty()) {
      return Content.DATES;
    }
    if (evidence.hasJsonStrings()) {
      return Content.TEXT;
    }
    if (evidence.areBooleans()) {
      return Content.BOOLEANS;
    }
    return holdsNumbers() ? Content.NUMBERS : Content.TEXT;
  }

  private boolean holdsNumbers() {
    NumberEvidence numbers = evidence.numbers;
    if (numbers.hasCodes() && !evidence.hasJsonLiterals()) {
      return false;
    }
    // With no comma anywhere, 192.168.100.200 is an address and not a number in groups.
    return statedMark()
        .map(mark -> numbers.under(mark).fits())
        .orElse(
            numbers.under(POINT).fits()
                || (numbers.under(COMMA).fits() && conventions.mark().equals(Optional.of(COMMA)))
                || numbers.proves(COMMA));
  }

  private Optional<DecimalMark> statedMark() {
    return evidence.hasJsonLiterals() ? Optional.of(POINT) : options.decimalMark();
  }

  DecimalMark decimalMark() {
    return statedMark().orElseGet(this::evidentMark);
  }

  private DecimalMark evidentMark() {
    NumberEvidence numbers = evidence.numbers;
    long pointFitsUntil = numbers.under(POINT).fitsUntil();
    long commaFitsUntil = numbers.under(COMMA).fitsUntil();
    Sample withComma = numbers.firstWith(COMMA);
    Sample withPoint = numbers.firstWith(POINT);
    if (pointFitsUntil > commaFitsUntil) {
      return POINT;
    }
    if (pointFitsUntil < commaFitsUntil) {
      if (withComma != null && conventions.delimiter().equals(",")) {
        throw markInDoubt(withComma, "a number with a decimal comma, or a list");
      }
      return COMMA;
    }
    if (conventions.mark().isPresent()) {
      return conventions.mark().get();
    }
    // Semicolons are what spreadsheets write where the comma is the decimal mark.
    Sample inDoubt =
        withComma == null && conventions.delimiter().equals(";") ? withPoint : withComma;
    if (inDoubt != null && numbers.under(POINT).fits()) {
      throw markInDoubt(inDoubt, "a fraction, or a whole number in groups of three");
    }
    return POINT;
  }

  private SqlError markInDoubt(Sample value, String readings) {
    return fault(
        value.line(),
        "%s could be %s. Set %s or %s."
            .formatted(
                value,
                readings,
                options.spell(ReadOption.DECIMAL_SEPARATOR, COMMA.symbol()),
                options.spell(ReadOption.DECIMAL_SEPARATOR, POINT.symbol())));
  }

  DateOrder dateOrder() {
    List<DateOrder> fitting = evidence.dates.fittingOrders();
    Sample inDoubt = evidence.dates.firstInDoubt();
    if (fitting.size() < 2 || inDoubt == null) {
      return evidence.dates.likeliestOrder();
    }
    if (conventions.order().isPresent()) {
      return conventions.order().get();
    }
    // No country's custom puts the month first in a date with dots.
    if (inDoubt.text().matches("\\d+\\..*")) {
      return DateOrder.DMY;
    }
    throw fault(
        inDoubt.line(),
        "%s could be day first or month first, and no date in the file settles it. Set %s or %s."
            .formatted(
                inDoubt,
                options.spell(ReadOption.DATE_ORDER, "dmy"),
                options.spell(ReadOption.DATE_ORDER, "mdy")));
  }
}
