package dev.varve.sql.internal.file.read;

import static dev.varve.sql.internal.file.notation.CellKind.AMOUNT;
import static dev.varve.sql.internal.file.notation.CellKind.DAMAGE;
import static dev.varve.sql.internal.file.notation.CellKind.DATE;
import static dev.varve.sql.internal.file.notation.CellKind.FLAG;
import static dev.varve.sql.internal.file.notation.CellKind.NUMBER;
import static dev.varve.sql.internal.file.notation.CellKind.SHORT_DATE;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.raw.CellForm;
import dev.varve.sql.internal.file.raw.Sample;
import dev.varve.sql.internal.file.read.NumberEvidence.Reading;
import dev.varve.sql.internal.type.SqlType;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses one type for a column, from every value in every file that has it.
 *
 * <p>The type is BOOLEAN, a number or a time if all values are one, or are certainly one in another
 * spelling. Otherwise it is text, unless that would hide a stray cell or a file that was saved
 * differently: those are refused.
 */
final class TypeRule {
  /** What the values are for. */
  enum Use {
    COMPUTE,
    RANK,
    TRACK,
    IDENTIFY
  }

  private static final int LONGEST_PLACEHOLDER = 40;
  private static final ColumnType COMPOSED_TEXT =
      new ColumnType(SqlType.VARCHAR, 0, (column, formats) -> CellParsers::compose);

  private final List<FileColumn> all;

  /** The columns that hold a value. */
  private final List<FileColumn> columns;

  private final Use use;
  private final Set<CellKind> kinds = EnumSet.noneOf(CellKind.class);
  private final Respellings respellings;

  TypeRule(List<FileColumn> all, Use use) {
    this.all = all;
    this.columns = all.stream().filter(column -> !column.profile().kinds().isEmpty()).toList();
    this.use = use;
    this.respellings = new Respellings(columns);
    columns.forEach(column -> kinds.addAll(column.profile().kinds()));
  }

  ColumnType type() {
    if (all.stream().anyMatch(TypeRule::isStatedText)) {
      return text();
    }
    if (all.stream().anyMatch(column -> column.isListedIn(ReadOption.NUMBER))) {
      return numbers().orElse(ColumnType.of(SqlType.FLOAT));
    }
    if (any(profile -> profile.forms().contains(CellForm.NESTED))) {
      return ColumnType.of(SqlType.VARIANT);
    }
    boolean strings = !any(profile -> !profile.forms().equals(Set.of(CellForm.STRING)));
    if (columns.isEmpty() || (strings && !kinds.contains(DATE))) {
      return text();
    }
    if (any(profile -> profile.kinds().equals(Set.of(FLAG)))
        && !any(profile -> !profile.areTruths())) {
      return keepsSpelling() ? text() : ColumnType.of(SqlType.BOOLEAN);
    }
    if (kinds.equals(Set.of(NUMBER)) && columns.stream().allMatch(FileColumn::numbersAgree)) {
      return allNumbers();
    }
    return areTimes() ? times() : mixed();
  }

  private static boolean isStatedText(FileColumn column) {
    return column.options().flag(ReadOption.ALL_VARCHAR).orElse(false)
        || column.isListedIn(ReadOption.TEXT);
  }

  private ColumnType text() {
    return compares() ? COMPOSED_TEXT : ColumnType.of(SqlType.VARCHAR);
  }

  private boolean compares() {
    return use == Use.TRACK || use == Use.IDENTIFY;
  }

  private boolean keepsSpelling() {
    return use == Use.IDENTIFY && !respellings.exist();
  }

  private ColumnType allNumbers() {
    respellings.refuseRoundedNumbers();
    if (use == Use.IDENTIFY && !any(profile -> !profile.numbers.areIntegers())) {
      return ColumnType.of(SqlType.INTEGER);
    }
    if (keepsSpelling()) {
      return text();
    }
    if (compares() && readings().anyMatch(Reading::hasTellingZeros)) {
      respellings.refuse((column, text) -> String.valueOf(column.decimalMark().parse(text)));
      return new ColumnType(SqlType.VARCHAR, 0, CellParsers.numerals());
    }
    return numbers().orElseGet(this::mixed);
  }

  private Stream<Reading> readings() {
    return columns.stream().map(column -> column.profile().numbers.under(column.decimalMark()));
  }

  /** The type that holds all the numbers exactly, if there is one. */
  private Optional<ColumnType> numbers() {
    int scale = readings().mapToInt(Reading::mostScale).max().orElse(0);
    int digits = readings().mapToInt(Reading::wholeDigits).max().orElse(0);
    if (Math.max(digits, 1) + scale <= SqlType.MAX_PRECISION) {
      int leastScale = readings().mapToInt(Reading::leastScale).reduce(scale, Math::min);
      return Optional.of(ColumnType.of(SqlType.number(SqlType.MAX_PRECISION, scale), leastScale));
    }
    boolean doubles =
        any(profile -> profile.numbers.hasExponents()) && readings().allMatch(Reading::fitDoubles);
    return doubles ? Optional.of(ColumnType.of(SqlType.FLOAT)) : Optional.empty();
  }

  /** Dates, and beside them nothing but what could be dates that were saved differently. */
  private boolean areTimes() {
    boolean orderStated = columns.stream().anyMatch(c -> c.options().has(ReadOption.DATE_ORDER));
    return (kinds.contains(DATE) || (kinds.contains(SHORT_DATE) && orderStated))
        && Set.of(DATE, SHORT_DATE, NUMBER).containsAll(kinds)
        && !any(profile -> !profile.numbersMayBeTimes());
  }

  private ColumnType times() {
    TimeColumns times = TimeColumns.ofValues(columns);
    if ((!kinds.contains(NUMBER) && keepsSpelling())
        || (columns.size() == 1 && use != Use.RANK && times.lacksZone())) {
      return text();
    }
    if (compares()) {
      respellings.refuseCutTimes(times);
    }
    return times.type();
  }

  /** Values that no one type holds. */
  private ColumnType mixed() {
    for (CellKind family : List.of(NUMBER, DATE, FLAG)) {
      refuseStrays(family);
    }
    for (FileColumn column : columns) {
      if (column.profile().kinds().contains(DAMAGE)
          && any(profile -> !profile.kinds().contains(DAMAGE))) {
        throw stray(
            column,
            first(column, DAMAGE::equals),
            "looks like a value that a spreadsheet has spoilt");
      }
    }
    if (!compares() || columns.size() == 1) {
      return text();
    }
    BiFunction<FileColumn, String, String> mended = respellings.withLostZeros();
    respellings.refuseRoundedNumbers();
    respellings.refuse(mended);
    return new ColumnType(
        SqlType.VARCHAR,
        0,
        (column, formats) -> text -> CellParsers.compose(mended.apply(column, text)));
  }

  /** Refuses what stands out where a whole file, or most of the column, is of one family. */
  private void refuseStrays(CellKind family) {
    Predicate<CellKind> fits = kind -> kind.family() == family && kind != AMOUNT;
    long fitting = columns.stream().mapToLong(column -> column.profile().count(fits)).sum();
    long total = columns.stream().mapToLong(column -> column.profile().count(kind -> true)).sum();
    boolean mostly = fitting > 2 * (total - fitting);
    boolean inOneFile =
        any(p -> p.count(fits.negate()) == 0 && (p.count(fits) > 1 || 2 * fitting >= total));
    String problem =
        "is not %s, as other values of the column are"
            .formatted(
                family == NUMBER ? "a plain number" : family == DATE ? "a date" : "true or false");
    for (FileColumn column : columns) {
      ColumnProfile profile = column.profile();
      if (profile.count(fits.negate()) == 0) {
        continue;
      }
      if (family == NUMBER
          && profile.kinds().contains(AMOUNT)
          && (inOneFile || 2 * fitting >= total)) {
        throw stray(column, first(column, AMOUNT::equals), problem);
      }
      if ((inOneFile && profile.count(fits) == 0)
          || (mostly && (use == Use.RANK || family == FLAG))) {
        throw stray(column, first(column, fits.negate()), problem);
      }
      // A word with digits, such as 12B, may be a value. One without says that there is none.
      Optional<Sample> stray =
          profile
              .firstWithoutDigit()
              .or(
                  () ->
                      profile.first(
                          kind ->
                              kind == DAMAGE
                                  || (family == DATE
                                      && kind == NUMBER
                                      && profile.numbersMayBeTimes())));
      if (mostly && stray.isPresent()) {
        throw stray(column, stray.get(), problem);
      }
    }
    if (mostly && fitting < total) {
      FileColumn column =
          columns.stream()
              .filter(c -> c.profile().count(fits.negate()) > 0)
              .findFirst()
              .orElseThrow();
      Sample odd = first(column, fits.negate());
      column.warn(odd.line(), odd + " " + problem + ", so the column is text");
    }
  }

  private static Sample first(FileColumn column, Predicate<CellKind> kinds) {
    return column.profile().first(kinds).orElseThrow();
  }

  private static SqlError stray(FileColumn column, Sample value, String problem) {
    ReadOptions options = column.options();
    String text = value.text();
    String remedy = "";
    if (CellKind.of(text) == AMOUNT && !text.endsWith("%")) {
      remedy = "set " + options.spell(ReadOption.NUMBER, column.name()) + " to read it as one, ";
    } else if (text.length() <= LONGEST_PLACEHOLDER
        && (text.startsWith("#") || !CellKind.hasDigit(text))) {
      remedy = "set " + options.spell(ReadOption.NULL_IF, text) + " if it stands for no value, ";
    }
    return column.fault(
        value.line(), "%s %s. Mend it, %s%s".formatted(value, problem, remedy, column.orText()));
  }

  private boolean any(Predicate<ColumnProfile> test) {
    return columns.stream().map(FileColumn::profile).anyMatch(test);
  }
}
