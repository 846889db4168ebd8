package dev.varve.sql.internal.file.read;

import static java.util.stream.Collectors.toSet;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.notation.TimeUnit;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.read.FileColumn.Content;
import dev.varve.sql.internal.file.read.NumberEvidence.Reading;
import dev.varve.sql.internal.file.scan.Sample;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a column is read as. A type is inferred from every value of the column, in every file that
 * has it, and is text unless they all agree on something else.
 *
 * @param leastScale the fewest decimals that a number was written with
 */
public record ColumnType(SqlType sql, TextStyle style, int leastScale) {
  /** What happens to a value that is read as text. */
  public enum TextStyle {
    AS_WRITTEN,
    /** Accents are joined to their letters, so that texts that look alike are equal. */
    COMPOSED,
    /** Numbers are respelled with a decimal point, each with its own number of decimals. */
    NUMERALS
  }

  private static final ColumnType COMPOSED_TEXT =
      new ColumnType(SqlType.VARCHAR, TextStyle.COMPOSED, 0);

  public static ColumnType of(SqlType type) {
    return new ColumnType(type, TextStyle.AS_WRITTEN, type.scale());
  }

  /** The type to compute with. */
  public static ColumnType infer(List<FileColumn> columns) {
    List<FileColumn> filled = filled(columns);
    Set<Content> contents = filled.stream().map(FileColumn::content).collect(toSet());
    if (contents.contains(Content.NESTED)) {
      return of(SqlType.VARIANT);
    }
    return switch (contents.size() == 1 ? filled.get(0).content() : Content.TEXT) {
      case BOOLEANS -> of(SqlType.BOOLEAN);
      case NUMBERS -> numberType(readings(filled), filled);
      case DATES -> of(mixesOffsets(filled) ? SqlType.VARCHAR : dateType(filled));
      default -> of(SqlType.VARCHAR);
    };
  }

  /** The type by which to tell whether a value changed: 1.1 and 1.10 differ where both occur. */
  public static ColumnType inferTracked(List<FileColumn> columns) {
    ColumnType type = infer(columns);
    if (type.sql.kind() == SqlType.Kind.NUMBER
        && readings(filled(columns)).stream().anyMatch(Reading::hasTellingZeros)) {
      return new ColumnType(SqlType.VARCHAR, TextStyle.NUMERALS, 0);
    }
    return type.sql.equals(SqlType.VARCHAR) ? COMPOSED_TEXT : type;
  }

  /**
   * The type of a key, in which different spellings are different values. The one exception is a
   * file that has 7.0 throughout where another has 7.
   */
  public static ColumnType inferKey(List<FileColumn> columns) {
    List<FileColumn> filled = filled(columns);
    List<NumberEvidence> numbers = filled.stream().map(c -> c.evidence().numbers).toList();
    boolean integers =
        filled.stream().allMatch(column -> column.content() == Content.NUMBERS)
            && numbers.stream().anyMatch(NumberEvidence::arePlainIntegers)
            && numbers.stream().allMatch(n -> n.arePlainIntegers() || n.arePaddedIntegers());
    return integers ? of(SqlType.INTEGER) : COMPOSED_TEXT;
  }

  /** The type of columns that must hold times. A value that is none fails when it is read. */
  public static ColumnType inferTime(List<FileColumn> columns) {
    List<FileColumn> filled = filled(columns);
    for (FileColumn column : filled) {
      Optional<TimeUnit> unit = column.options().timeUnit();
      if (unit.isPresent() && column.content() != Content.DATES) {
        if (unit.get() != TimeUnit.SPREADSHEET) {
          return of(SqlType.TIMESTAMP_LTZ);
        }
        if (!column.evidence().numbers.arePlainIntegers()) {
          return of(SqlType.TIMESTAMP_NTZ);
        }
      }
    }
    if (mixesOffsets(filled)) {
      throw offsetMissing(filled);
    }
    SqlType type = dateType(filled);
    return of(type.equals(SqlType.TIMESTAMP_TZ) ? SqlType.TIMESTAMP_LTZ : type);
  }

  private static List<FileColumn> filled(List<FileColumn> columns) {
    return columns.stream().filter(column -> column.content() != Content.NOTHING).toList();
  }

  private static List<Reading> readings(List<FileColumn> columns) {
    return columns.stream().map(c -> c.evidence().numbers.under(c.decimalMark())).toList();
  }

  private static ColumnType numberType(List<Reading> readings, List<FileColumn> columns) {
    int scale = readings.stream().mapToInt(Reading::mostScale).max().orElseThrow();
    int digits = readings.stream().mapToInt(Reading::wholeDigits).max().orElseThrow();
    if (Math.max(digits, 1) + scale <= SqlType.MAX_PRECISION) {
      return new ColumnType(
          SqlType.number(SqlType.MAX_PRECISION, scale),
          TextStyle.AS_WRITTEN,
          readings.stream().mapToInt(Reading::leastScale).min().orElseThrow());
    }
    boolean doubles =
        columns.stream().anyMatch(column -> column.evidence().numbers.hasExponents())
            && readings.stream().allMatch(Reading::fitDoubles);
    return of(doubles ? SqlType.FLOAT : SqlType.VARCHAR);
  }

  private static SqlType dateType(List<FileColumn> columns) {
    if (any(columns, dates -> dates.firstWithOffset() != null)) {
      return SqlType.TIMESTAMP_TZ;
    }
    if (columns.stream().noneMatch(column -> column.evidence().dates.hasTimes())) {
      return SqlType.DATE;
    }
    return hasZone(columns) ? SqlType.TIMESTAMP_TZ : SqlType.TIMESTAMP_NTZ;
  }

  private static boolean mixesOffsets(List<FileColumn> columns) {
    return any(columns, dates -> dates.firstWithOffset() != null)
        && any(columns, dates -> dates.firstWithoutOffset() != null)
        && !hasZone(columns);
  }

  private static boolean hasZone(List<FileColumn> columns) {
    return columns.stream().allMatch(column -> column.options().has(ReadOption.TIME_ZONE));
  }

  private static boolean any(List<FileColumn> columns, Predicate<DateEvidence> test) {
    return columns.stream().anyMatch(column -> test.test(column.evidence().dates));
  }

  private static SqlError offsetMissing(List<FileColumn> columns) {
    FileColumn column =
        columns.stream()
            .filter(c -> c.evidence().dates.firstWithoutOffset() != null)
            .findFirst()
            .orElseThrow();
    Sample local = Objects.requireNonNull(column.evidence().dates.firstWithoutOffset());
    return column.fault(
        local.line(),
        "%s has no UTC offset, but other times have one. Name its zone, as in %s."
            .formatted(local, column.options().spell(ReadOption.TIME_ZONE, "UTC")));
  }
}
