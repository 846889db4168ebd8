package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;

/** Numbers the parameters of one statement. */
final class ParameterNumbering {
  private static final int MAX_NUMBER_DIGITS = 6;

  private int count;
  private boolean hasNumbered;
  private boolean hasUnnumbered;

  /** How many values the statement needs. */
  int count() {
    return count;
  }

  /** The index of a {@code ?}. */
  int next(Position position) {
    hasUnnumbered = true;
    requireOneStyle(position);
    return count++;
  }

  /** The index of {@code :digits}. */
  int numbered(String digits, Position position) {
    hasNumbered = true;
    requireOneStyle(position);
    int number = digits.length() > MAX_NUMBER_DIGITS ? 0 : Integer.parseInt(digits);
    if (number == 0) {
      throw ErrorCode.SYNTAX_ERROR
          .error("Parameters are numbered from :1 to :999999.")
          .at(position);
    }
    count = Math.max(count, number);
    return number - 1;
  }

  private void requireOneStyle(Position position) {
    if (hasNumbered && hasUnnumbered) {
      throw ErrorCode.SYNTAX_ERROR
          .error("A statement's parameters are either all ? or all numbered, like :1.")
          .at(position);
    }
  }
}
