package dev.varve.sql.internal.syntax;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * {@code name = value}. Each reading method fails with INVALID_OPTION, at the option's place, if
 * the value is of another kind.
 *
 * @param name upper case
 */
public record Option(String name, OptionValue value, Position position) {
  /** A string, word or number as text. */
  public String text() {
    return text(value);
  }

  /** A list of strings or words; a single one is a list of one. */
  public List<String> texts() {
    return value instanceof OptionValue.Items list
        ? list.items().stream().map(this::text).toList()
        : List.of(text());
  }

  /** TRUE or FALSE, quoted or not. */
  public boolean bool() {
    return oneOf("TRUE", "FALSE").equals("TRUE");
  }

  /** A whole number, quoted or not. */
  public long integer() {
    try {
      return new BigDecimal(text()).longValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw mustBe("a whole number").causedBy(e);
    }
  }

  /** The one of the upper-case choices that the value spells in any letter case. */
  public String oneOf(String... choices) {
    String word = text().toUpperCase(Locale.ROOT);
    if (!Arrays.asList(choices).contains(word)) {
      throw mustBe("one of " + String.join(", ", choices) + ", not " + text());
    }
    return word;
  }

  /** The constant of an enum that the value spells in any letter case. */
  public <E extends Enum<E>> E oneOf(Class<E> type) {
    String[] names = Stream.of(type.getEnumConstants()).map(Enum::name).toArray(String[]::new);
    return Enum.valueOf(type, oneOf(names));
  }

  /** Options in parentheses. */
  public Options nested() {
    if (value instanceof OptionValue.Nested nested) {
      return nested.options();
    }
    if (value instanceof OptionValue.Items list && list.items().isEmpty()) {
      return Options.NONE;
    }
    throw mustBe("a list such as (name = value, ...)");
  }

  /** The error "NAME must be {@code expected}." at this option. */
  public SqlError mustBe(String expected) {
    return ErrorCode.INVALID_OPTION.error("%s must be %s.", name, expected).at(position);
  }

  private String text(OptionValue item) {
    if (item instanceof OptionValue.Text text) {
      return text.text();
    }
    if (item instanceof OptionValue.Word word) {
      return String.join(".", word.name().parts());
    }
    if (item instanceof OptionValue.Numeric numeric) {
      return numeric.number().toString();
    }
    if (item instanceof OptionValue.Variable || item instanceof OptionValue.Parameter) {
      throw ErrorCode.NOT_SUPPORTED
          .error("A variable as the value of %s is not supported. Write the value itself.", name)
          .at(position);
    }
    throw mustBe("a single value, not a list");
  }
}
