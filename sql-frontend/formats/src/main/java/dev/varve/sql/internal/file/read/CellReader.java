package dev.varve.sql.internal.file.read;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;

import com.google.common.base.CharMatcher;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.scan.Sample;
import dev.varve.sql.internal.file.scan.TextRow;
import dev.varve.sql.internal.file.scan.TextRow.Form;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns the fields of one column into cells.
 *
 * <p>Most columns repeat a few values, so recent texts are kept with their cells. That saves the
 * parsing, and lets a million rows share one string.
 */
final class CellReader {
  private static final int MOST_REMEMBERED = 1 << 14;

  /** Only these are composed: normalizing a whole text would also replace variants of kanji. */
  private static final Pattern DECOMPOSED =
      Pattern.compile("\\P{M}[\u0300-\u036F\u3099\u309A]++|[\u1100-\u11FF]++");

  private static final CharMatcher BELOW_ACCENTS = CharMatcher.inRange('\0', '\u02FF');

  private final FileColumn column;
  private final SqlType type;
  private final Formats formats;
  private final Cast fromText;
  private final boolean emptyIsNull;
  private final Function<String, @Nullable Object> parser;
  private final @Nullable String[] recentTexts;
  private final @Nullable Object[] recentCells;

  CellReader(FileColumn column, ColumnType type, Formats formats, boolean emptyIsNull) {
    this.column = column;
    this.type = type.sql();
    this.formats = formats;
    this.fromText = Cast.of(SqlType.VARCHAR, type.sql());
    this.emptyIsNull = emptyIsNull;
    this.parser = parser(type);
    long texts = Math.min(MOST_REMEMBERED, column.evidence().textCount() + 1);
    this.recentTexts = new String[Integer.highestOneBit((int) texts)];
    this.recentCells = new Object[recentTexts.length];
  }

  @Nullable Object read(TextRow row) {
    String text = row.text(column.field());
    if (text == null || (emptyIsNull && text.isEmpty())) {
      return null;
    }
    try {
      return type.isSemiStructured() ? variant(text, row.form(column.field())) : scalar(text);
    } catch (SqlError e) {
      throw column.fault(row.line(), e.detail()).causedBy(e);
    }
  }

  private @Nullable Object scalar(String text) {
    int slot = text.hashCode() & (recentTexts.length - 1);
    if (!text.equals(recentTexts[slot])) {
      recentCells[slot] = parser.apply(text);
      recentTexts[slot] = text;
    }
    return recentCells[slot];
  }

  private @Nullable Object variant(String text, Form form) {
    Variant value = form == Form.STRING ? Variant.of(text) : Json.parse(text);
    return Cast.of(SqlType.VARIANT, type).apply(value, formats);
  }

  private Function<String, @Nullable Object> parser(ColumnType wanted) {
    return switch (type.kind()) {
      case VARCHAR ->
          switch (wanted.style()) {
            case AS_WRITTEN -> this::cast;
            case COMPOSED -> CellReader::compose;
            case NUMERALS -> unlessGap(numbers(BigDecimal::toPlainString));
          };
      case NUMBER, FLOAT -> unlessGap(numbers(this::number));
      case DATE, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
          unlessGap(new TimeReader(column, type, formats)::read);
      default -> unlessGap(this::cast);
    };
  }

  private static Function<String, @Nullable Object> unlessGap(
      Function<String, @Nullable Object> parser) {
    return text -> ColumnEvidence.isGap(text.strip()) ? null : parser.apply(text.strip());
  }

  private Function<String, @Nullable Object> numbers(Function<BigDecimal, @Nullable Object> cell) {
    DecimalMark mark = column.decimalMark();
    return text -> {
      BigDecimal value = mark.parse(text);
      if (value != null) {
        return cell.apply(value);
      }
      if (mark == DecimalMark.COMMA && text.contains(".")) {
        throw BAD_FILE.error("%s is not a number with a decimal comma.", Sample.quoted(text));
      }
      return cast(text);
    };
  }

  private @Nullable Object number(BigDecimal value) {
    boolean fits =
        type.kind() == SqlType.Kind.NUMBER
            && value.scale() <= type.scale()
            && value.precision() - value.scale() <= type.leadingDigits();
    return fits ? type.cell(value.setScale(type.scale())) : cast(value.toString());
  }

  private @Nullable Object cast(String text) {
    return fromText.apply(text, formats);
  }

  private static String compose(String text) {
    if (BELOW_ACCENTS.matchesAllOf(text) || Normalizer.isNormalized(text, Normalizer.Form.NFC)) {
      return text;
    }
    return DECOMPOSED
        .matcher(text)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(Normalizer.normalize(part.group(), Normalizer.Form.NFC)));
  }
}
