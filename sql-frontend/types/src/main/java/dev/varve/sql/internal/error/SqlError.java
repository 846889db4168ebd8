package dev.varve.sql.internal.error;

import org.jspecify.annotations.Nullable;

/**
 * A statement's failure, worded for the person who wrote it.
 *
 * <p>The code that finds a fault often does not know its place in the text, so callers add one with
 * {@link #at} on the way out. The first place given is the most exact, and is kept.
 */
public final class SqlError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final transient SnowflakeError number;
  private final String detail;
  private final transient @Nullable Position position;

  SqlError(
      ErrorCode code,
      SnowflakeError number,
      String detail,
      @Nullable Position position,
      @Nullable Throwable cause) {
    super(code + (position == null ? "" : " at " + position) + ": " + detail, cause);
    this.code = code;
    this.number = number;
    this.detail = detail;
    this.position = position;
  }

  public ErrorCode code() {
    return code;
  }

  /** What Snowflake's own drivers are told. */
  public SnowflakeError inSnowflake() {
    return number;
  }

  /** This error under a more exact number than that of its code. */
  public SqlError numbered(SnowflakeError exact) {
    return new SqlError(code, exact, detail, position, getCause());
  }

  /** The message without its code and place. */
  public String detail() {
    return detail;
  }

  public @Nullable Position position() {
    return position;
  }

  /** This error at the given place, unless it has one. */
  public SqlError at(Position place) {
    return position == null ? new SqlError(code, number, detail, place, getCause()) : this;
  }

  /** This error as seen in a larger text, in which the statement starts at {@code origin}. */
  public SqlError within(Position origin) {
    Position place = position == null ? origin : position.within(origin);
    return new SqlError(code, number, detail, place, getCause());
  }

  /**
   * This error as seen from a statement that used stored SQL, such as {@code "view V"}. The place
   * in that other text moves into the message, and the error is left without one.
   */
  public SqlError inside(String definition) {
    String place = position == null ? "" : " at " + position;
    return new SqlError(code, number, "In " + definition + place + ": " + detail, null, getCause());
  }

  public SqlError causedBy(Throwable cause) {
    return new SqlError(code, number, detail, position, cause);
  }
}
