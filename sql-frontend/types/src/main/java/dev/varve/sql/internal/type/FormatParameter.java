package dev.varve.sql.internal.type;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;

import dev.varve.sql.internal.type.datetime.DateTimeFormat;
import dev.varve.sql.internal.type.text.BinaryFormat;

/** The session parameters, apart from the time zone, that conversions and functions obey. */
public enum FormatParameter {
  DATE_INPUT_FORMAT("AUTO"),
  TIME_INPUT_FORMAT("AUTO"),
  TIMESTAMP_INPUT_FORMAT("AUTO"),
  DATE_OUTPUT_FORMAT("YYYY-MM-DD"),
  TIME_OUTPUT_FORMAT("HH24:MI:SS"),
  TIMESTAMP_OUTPUT_FORMAT("YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM"),
  // If one of these three is empty, TIMESTAMP_OUTPUT_FORMAT applies.
  TIMESTAMP_NTZ_OUTPUT_FORMAT("YYYY-MM-DD HH24:MI:SS.FF3"),
  TIMESTAMP_LTZ_OUTPUT_FORMAT(""),
  TIMESTAMP_TZ_OUTPUT_FORMAT(""),
  BINARY_INPUT_FORMAT("HEX"),
  BINARY_OUTPUT_FORMAT("HEX"),
  TWO_DIGIT_CENTURY_START("1970"),
  WEEK_START("0"),
  WEEK_OF_YEAR_POLICY("0");

  private final String defaultValue;

  FormatParameter(String defaultValue) {
    this.defaultValue = defaultValue;
  }

  public String defaultValue() {
    return defaultValue;
  }

  /** Fails unless the parameter may be set to this value. */
  public void check(String value) {
    switch (this) {
      case TWO_DIGIT_CENTURY_START -> checkBetween(1900, 2100, value);
      case WEEK_START -> checkBetween(0, 7, value);
      case WEEK_OF_YEAR_POLICY -> checkBetween(0, 1, value);
      case BINARY_INPUT_FORMAT, BINARY_OUTPUT_FORMAT -> BinaryFormat.named(value);
      default -> DateTimeFormat.of(value);
    }
  }

  private void checkBetween(int least, int most, String value) {
    if (!value.matches("[0-9]{1,4}")
        || Integer.parseInt(value) < least
        || Integer.parseInt(value) > most) {
      throw INVALID_OPTION.error("%s must be between %d and %d, not %s.", this, least, most, value);
    }
  }
}
