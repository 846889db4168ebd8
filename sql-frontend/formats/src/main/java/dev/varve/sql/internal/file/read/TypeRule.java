package dev.varve.sql.internal.file.read;

import static dev.varve.sql.internal.file.notation.CellKind.AMOUNT;
import static dev.varve.sql.internal.file.notation.CellKind.DAMAGE;
import static dev.varve.sql.internal.file.notation.CellKind.DATE;
import static dev.varve.sql.internal.file.notation.CellKind.FLAG;
import static dev.varve.sql.internal.file.notation.CellKind.NUMBER;
import static dev.varve.sql.internal.file.notation.CellKind.SHORT_DATE;
import static java.util.stream.Collectors.toSet;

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
import java.util.regex.Pattern;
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

  private static final Pattern YEAR = Pattern.compile("(1\\d|20)\\d\\d(\\?|-\\d\\d)?");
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
    this.respellings = new Respellings(columns, use == Use.IDENTIFY);
    columns.forEach(column -> kinds.addAll(column.profile().kinds()));
  }

  ColumnType type() {
    if (all.stream().anyMatch(TypeRule::isStatedText)) {
      return text();
    }
    if (all.stream().anyMatch(column -> column.isListedIn(ReadOption.NUMBER))) {
      return numbers().orElse(ColumnType.of(SqlType.FLOAT));
    }
    Optional<SqlType> declared = declaredType();
    if (declared.isPresent()) {
      return declared.get().equals(SqlType.VARCHAR) ? text() : ColumnType.of(declared.get());
    }
    if (any(profile -> profile.forms().contains(CellForm.NESTED))) {
      return use == Use.IDENTIFY ? text() : ColumnType.of(SqlType.VARIANT);
    }
    boolean strings = !any(profile -> !profile.forms().equals(Set.of(CellForm.STRING)));
    if (columns.isEmpty() || (strings && !kinds.contains(DATE))) {
      refuseStrayGaps();
      return text();
    }
    if (areFlags()) {
      return keepsSpelling() ? text() : ColumnType.of(SqlType.BOOLEAN);
    }
    if (kinds.equals(Set.of(NUMBER)) && columns.stream().allMatch(FileColumn::numbersAgree)) {
      return allNumbers();
    }
    return areTimes() ? times() : mixed();
  }

  /** The type that all the files declare, if they do. Text that ranks rows may still be times. */
  private Optional<SqlType> declaredType() {
    List<Optional<SqlType>> types =
        all.stream().map(one -> one.file().declaredType(one.field())).distinct().toList();
    return types.size() == 1
        ? types.get(0).filter(type -> use != Use.RANK || !type.equals(SqlType.VARCHAR))
        : Optional.empty();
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

  /** Yes and no in any words, if one file has true and false, or each has a pair of its own. */
  private boolean areFlags() {
    if (any(profile -> !profile.areTruths())) {
      return false;
    }
    Set<String> words =
        columns.stream().flatMap(c -> c.profile().truths().stream()).collect(toSet());
    return any(profile -> profile.kinds().equals(Set.of(FLAG)))
        || (words.size() > 2
            && meanings(words) == 2
            && !any(p -> meanings(p.truths()) < p.truths().size()));
  }

  private static long meanings(Set<String> truths) {
    return truths.stream().map(CellKind::truth).distinct().count();
  }

  /** In text, n/a is a text. But a file that has it in place of any empty cell may mean one. */
  private void refuseStrayGaps() {
    for (FileColumn column : use == Use.TRACK ? all : List.<FileColumn>of()) {
      for (Sample gap :
          column.profile().hasNulls() ? List.<Sample>of() : column.profile().gaps().values()) {
        if (all.stream()
            .map(FileColumn::profile)
            .anyMatch(p -> p.hasNulls() && !p.gaps().containsKey(gap.text()))) {
          throw stray(column, gap, "is a text here, where other files have empty cells");
        }
      }
    }
  }

  private ColumnType allNumbers() {
    LostDigits.refuseInNumbers(columns);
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
      LostDigits.refuseInTimes(columns, times);
    }
    return times.type();
  }

  /** Values that no one type holds. */
  private ColumnType mixed() {
    for (CellKind family : List.of(DATE, FLAG, NUMBER)) {
      refuseStrays(family);
    }
    refuseStrayGaps();
    for (FileColumn column : columns) {
      if (column.profile().kinds().contains(DAMAGE)
          && any(profile -> !profile.kinds().contains(DAMAGE))) {
        throw stray(
            column,
            first(column, DAMAGE::equals),
            "looks like a value that a spreadsheet has spoilt");
      }
    }
    if (!compares()
        || columns.size() == 1
        || (use == Use.TRACK
            && kinds.equals(Set.of(CellKind.WORD))
            && !any(ColumnProfile::hasClocks))) {
      return text();
    }
    BiFunction<FileColumn, String, String> mended = respellings.withLostZeros();
    LostDigits.refuseInNumbers(columns);
    respellings.refuse(mended);
    return new ColumnType(
        SqlType.VARCHAR,
        0,
        (column, formats) -> text -> CellParsers.compose(mended.apply(column, text)));
  }

  /** Refuses what stands out where a whole file, or most of the column, is of one family. */
  private void refuseStrays(CellKind family) {
    Predicate<CellKind> fits = kind -> kind.family() == family && kind != AMOUNT;
    long fitting = count(fits);
    long odd = count(fits.negate());
    boolean mostly = fitting > 2 * odd;
    boolean throughOneFile =
        any(p -> p.count(fits.negate()) == 0 && (p.count(fits) > 1 || fitting >= odd));
    String problem =
        "is not %s, as other values of the column are"
            .formatted(
                family == NUMBER ? "a plain number" : family == DATE ? "a date" : "true or false");
    List<FileColumn> mixed =
        columns.stream().filter(c -> c.profile().count(fits.negate()) > 0).toList();
    for (FileColumn column : mixed) {
      Optional<Sample> stray = Optional.empty();
      if (throughOneFile && column.profile().count(fits) == 0) {
        stray = column.profile().first(fits.negate());
      } else if (family == NUMBER && column.profile().kinds().contains(AMOUNT) && fitting >= odd) {
        stray = column.profile().first(AMOUNT::equals);
      } else if (mostly) {
        boolean rare = throughOneFile || odd == 1;
        stray =
            column.values().stream()
                .filter(value -> isOdd(value, fits) && isStray(value.text(), family, rare))
                .findFirst();
      }
      if (stray.isPresent()) {
        throw stray(column, stray.get(), problem);
      }
    }
    if (mostly && odd > 0) {
      Sample first = first(mixed.get(0), fits.negate());
      mixed.get(0).warn(first.line(), first + " " + problem + ", so the column is text");
    }
  }

  private static boolean isOdd(Sample value, Predicate<CellKind> fits) {
    CellKind kind = CellKind.of(value.text());
    return kind != CellKind.GAP && !fits.test(kind);
  }

  /**
   * Whether an odd text is a mistake, and not a value of its own as these are: a year without its
   * day, a key such as 12B, and a form that every file uses, such as 2013 (1888).
   */
  private boolean isStray(String text, CellKind family, boolean rare) {
    if (use == Use.RANK || !CellKind.hasDigit(text) || CellKind.of(text) == DAMAGE) {
      return true;
    }
    return family == DATE
        ? !YEAR.matcher(text).matches()
        : rare && (use != Use.IDENTIFY || text.contains(" "));
  }

  private long count(Predicate<CellKind> kinds) {
    return columns.stream().mapToLong(column -> column.profile().count(kinds)).sum();
  }

  private static Sample first(FileColumn column, Predicate<CellKind> kinds) {
    return column.profile().first(kinds).orElseThrow();
  }

  private SqlError stray(FileColumn column, Sample value, String problem) {
    ReadOptions options = column.options();
    String text = value.text();
    String remedy = "";
    if (CellKind.of(text) == AMOUNT && !text.endsWith("%")) {
      remedy = "set " + options.spell(ReadOption.NUMBER, column.name()) + " to read it as one, ";
    } else if (use != Use.IDENTIFY && CellKind.isPlaceholder(text)) {
      remedy = "set " + options.spell(ReadOption.NULL_IF, text) + " if it stands for no value, ";
    }
    return column.fault(
        value.line(), "%s %s. Mend it, %s%s".formatted(value, problem, remedy, column.orText()));
  }

  private boolean any(Predicate<ColumnProfile> test) {
    return columns.stream().map(FileColumn::profile).anyMatch(test);
  }
}
