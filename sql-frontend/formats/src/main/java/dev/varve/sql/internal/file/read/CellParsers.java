package dev.varve.sql.internal.file.read;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.raw.Sample;
import dev.varve.sql.internal.file.read.ColumnType.Parsers;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.Loss;
import dev.varve.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways from a text to a cell. Only those for text are given gaps and outer spaces. */
final class CellParsers {
  /** Only these are composed: normalizing a whole text would also replace variants of kanji. */
  private static final Pattern DECOMPOSED =
      Pattern.compile("\\P{M}[\u0300-\u036F\u3099\u309A]++|[\u1100-\u11FF]++");

  private static final CharMatcher BELOW_ACCENTS = CharMatcher.inRange('\0', '\u02FF');

  private CellParsers() {}

  static Parsers of(SqlType type) {
    if (type.isSemiStructured()) {
      return (column, formats) ->
          text -> Cast.of(SqlType.VARIANT, type).apply(Json.parse(text), formats);
    }
    return (column, formats) -> {
      Cast cast = Cast.of(SqlType.VARCHAR, type);
      return switch (type.kind()) {
        case NUMBER, FLOAT -> numbers(column, type, formats);
        case DATE, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
            TimeColumns.ofInstants(List.of(column)).parser(column, type, formats);
        case BOOLEAN ->
            text ->
                CellKind.truth(text) == null
                    ? cast.apply(text, formats)
                    : type.cell(CellKind.truth(text));
        case TIME -> exactly(type, formats);
        default -> text -> cast.apply(text, formats);
      };
    };
  }

  /** A cast of text, which refuses what it would round. */
  static Function<String, @Nullable Object> exactly(SqlType type, Formats formats) {
    Cast cast = Cast.of(SqlType.VARCHAR, type);
    return text -> {
      Object cell = cast.apply(text, formats);
      if (Loss.firstAmongTimes(SqlType.VARCHAR, Column.of(text), type, Column.of(cell), formats)
          .isPresent()) {
        throw loss(text, type);
      }
      return cell;
    };
  }

  static SqlError loss(String text, SqlType type) {
    return BAD_FILE.error(
        "%s would not be kept whole as a %s. Give the column a type that holds it, or INSERT a query of the file that casts it.",
        Sample.quoted(text), type);
  }

  /** Numbers as text with a decimal point, each with its own number of decimals. */
  static Parsers numerals() {
    return (column, formats) -> {
      DecimalMark mark = column.decimalMark();
      return text ->
          CellKind.isGap(text.strip())
              ? null
              : requireNonNull(mark.parse(text.strip())).toPlainString();
    };
  }

  /** Joins accents to their letters, so that texts that look alike are equal. */
  static String compose(String text) {
    if (BELOW_ACCENTS.matchesAllOf(text) || Normalizer.isNormalized(text, Normalizer.Form.NFC)) {
      return text;
    }
    return DECOMPOSED
        .matcher(text)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(Normalizer.normalize(part.group(), Normalizer.Form.NFC)));
  }

  private static Function<String, @Nullable Object> numbers(
      FileColumn column, SqlType type, Formats formats) {
    DecimalMark mark = column.decimalMark();
    boolean undresses = column.isListedIn(ReadOption.NUMBER);
    Cast cast = Cast.of(SqlType.VARCHAR, type);
    return text -> {
      BigDecimal value = mark.parse(undresses ? CellKind.undressed(text) : text);
      if (value == null && mark == DecimalMark.COMMA && text.contains(".")) {
        throw BAD_FILE.error("%s is not a number with a decimal comma.", Sample.quoted(text));
      }
      if (value == null) {
        return cast.apply(text, formats);
      }
      if (type.kind() == SqlType.Kind.NUMBER
          && value.scale() > type.scale()
          && value.stripTrailingZeros().scale() > type.scale()) {
        throw loss(text, type);
      }
      boolean fits =
          type.kind() == SqlType.Kind.NUMBER
              && value.scale() <= type.scale()
              && value.precision() - value.scale() <= type.leadingDigits();
      return fits ? type.cell(value.setScale(type.scale())) : cast.apply(value.toString(), formats);
    };
  }
}
