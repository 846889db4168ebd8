package dev.varve.sql.internal.file.read;

import static dev.varve.sql.internal.file.notation.DecimalMark.COMMA;
import static dev.varve.sql.internal.file.notation.DecimalMark.POINT;
import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.raw.CellForm;
import dev.varve.sql.internal.file.raw.RawColumn;
import dev.varve.sql.internal.file.raw.RawRows;
import dev.varve.sql.internal.file.raw.Sample;
import dev.varve.sql.internal.file.scan.ColumnNames;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A column of one file, and how that file spells its numbers and dates. A doubt is settled by the
 * column's own values, or else by the file's other columns. It is raised only when the column is to
 * be read as numbers or as dates.
 */
public final class FileColumn {
  private final DataFile file;
  private final String name;
  private final int field;
  private final ColumnProfile profile;
  private final boolean incidental;

  FileColumn(DataFile file, String name, int field, ColumnProfile profile, boolean incidental) {
    this.file = file;
    this.name = name;
    this.field = field;
    this.profile = profile;
    this.incidental = incidental;
  }

  /** The name as the file has it, without outer spaces. */
  public String name() {
    return name;
  }

  /** Whether it describes the export and not the data: row numbers, or a field of an envelope. */
  public boolean isIncidental() {
    return incidental;
  }

  DataFile file() {
    return file;
  }

  int field() {
    return field;
  }

  ColumnProfile profile() {
    return profile;
  }

  ReadOptions options() {
    return file.options();
  }

  /** Whether an option that lists columns has this one. */
  boolean isListedIn(ReadOption option) {
    return options().list(option).stream().anyMatch(listed -> ColumnNames.match(listed, name));
  }

  /** Every different text in the column, without outer spaces, where it first occurs. */
  Collection<Sample> values() {
    RawRows rows = file.rows();
    RawColumn cells = rows.column(field);
    Map<String, Sample> values = new LinkedHashMap<>();
    for (int row = 0; row < cells.size(); row++) {
      String text = cells.text(row);
      if (text != null && !values.containsKey(text)) {
        values.put(text, new Sample(text.strip(), rows.line(row)));
      }
    }
    return values.values();
  }

  /** Hands over every text, some more than once. That is cheaper than {@link #values}. */
  void forEachText(Consumer<String> action) {
    RawColumn cells = file.rows().column(field);
    for (int row = 0; row < cells.size(); row++) {
      if (!cells.isNull(row)) {
        action.accept(requireNonNull(cells.text(row)).strip());
      }
    }
  }

  String place(Sample value) {
    return file.name() + ", line " + value.line();
  }

  SqlError fault(long line, String problem) {
    return file.input().fault(line, "Column %s: %s", DisplayText.printable(name), problem);
  }

  void warn(long line, String warning) {
    file.warn("line %s, column %s: %s".formatted(line, DisplayText.printable(name), warning));
  }

  /** The end of a sentence of advice, for a value that fits no type. */
  String orText() {
    return "or set " + options().spell(ReadOption.TEXT, name) + " to compare the column as text.";
  }

  /** Whether one decimal mark reads all the numbers. */
  boolean numbersAgree() {
    NumberEvidence numbers = profile.numbers;
    // With no comma anywhere, 192.168.100.200 is an address and not a number in groups.
    return statedMark()
        .map(mark -> numbers.under(mark).fits())
        .orElseGet(
            () ->
                numbers.under(POINT).fits()
                    || (numbers.under(COMMA).fits() && fileMark().equals(Optional.of(COMMA))));
  }

  DecimalMark decimalMark() {
    return statedMark().orElseGet(this::evidentMark);
  }

  private Optional<DecimalMark> statedMark() {
    return profile.forms().contains(CellForm.LITERAL)
        ? Optional.of(POINT)
        : options().decimalMark();
  }

  /** The mark that this column proves, or else the file's columns of numbers if they agree. */
  private Optional<DecimalMark> fileMark() {
    List<DecimalMark> proven =
        Arrays.stream(DecimalMark.values())
            .filter(
                mark ->
                    profile.numbers.proves(mark)
                        || file.profiles(EnumSet.of(CellKind.NUMBER))
                            .anyMatch(other -> other.numbers.proves(mark)))
            .toList();
    return proven.size() == 1
        ? Optional.of(proven.get(0))
        : proven.stream().filter(profile.numbers::proves).findAny();
  }

  private DecimalMark evidentMark() {
    NumberEvidence numbers = profile.numbers;
    long pointFitsUntil = numbers.under(POINT).fitsUntil();
    long commaFitsUntil = numbers.under(COMMA).fitsUntil();
    Sample withComma = numbers.firstWith(COMMA);
    if (pointFitsUntil > commaFitsUntil) {
      return POINT;
    }
    if (pointFitsUntil < commaFitsUntil) {
      if (withComma != null && file.delimiter().equals(",")) {
        throw markInDoubt(withComma, "a number with a decimal comma, or a list");
      }
      return COMMA;
    }
    // Semicolons are what spreadsheets write where the comma is the decimal mark.
    Sample inDoubt =
        withComma == null && file.delimiter().equals(";") ? numbers.firstWith(POINT) : withComma;
    if (!numbers.hasFractions()) {
      return POINT;
    }
    Optional<DecimalMark> ofFile = fileMark();
    if (ofFile.isEmpty() && inDoubt != null && numbers.under(POINT).fits()) {
      throw markInDoubt(inDoubt, "a fraction, or a whole number in groups of three");
    }
    return ofFile.orElse(POINT);
  }

  private SqlError markInDoubt(Sample value, String readings) {
    return fault(
        value.line(),
        "%s could be %s. Set %s or %s."
            .formatted(
                value,
                readings,
                options().spell(ReadOption.DECIMAL_SEPARATOR, COMMA.symbol()),
                options().spell(ReadOption.DECIMAL_SEPARATOR, POINT.symbol())));
  }

  /** The orders in which the dates may be meant; only one if that makes no difference. */
  Set<DateOrder> dateOrders() {
    Set<DateOrder> orders = profile.dates.fittingOrders();
    if (options().dateOrder().isPresent() || orders.isEmpty()) {
      return EnumSet.of(options().dateOrder().orElse(profile.dates.likeliestOrder()));
    }
    if (profile.dates.firstInDoubt(orders).isPresent()) {
      Set<DateOrder> ofFile = EnumSet.copyOf(orders);
      file.profiles(EnumSet.of(CellKind.DATE, CellKind.SHORT_DATE))
          .forEach(other -> ofFile.retainAll(other.dates.fittingOrders()));
      orders = ofFile.isEmpty() ? orders : ofFile;
    }
    Optional<Sample> inDoubt = profile.dates.firstInDoubt(orders);
    // No country's custom puts the month first in a date with dots.
    boolean dayFirst =
        orders.contains(DateOrder.DMY)
            && inDoubt.filter(date -> date.text().matches("\\d+\\..*")).isPresent();
    return inDoubt.isEmpty() || dayFirst ? EnumSet.of(orders.iterator().next()) : orders;
  }
}
