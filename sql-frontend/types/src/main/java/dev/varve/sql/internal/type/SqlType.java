package dev.varve.sql.internal.type;

import dev.varve.sql.internal.type.text.Collation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type, and with it the meaning of a cell. Every value has exactly one cell, and the narrow
 * cells of one type are in the order of their values.
 *
 * <pre>
 * type           Java value      cell
 * BOOLEAN        Boolean         0 or 1
 * NUMBER         BigDecimal      the unscaled long, or the value if that does not fit
 * FLOAT          Double          its bits, rearranged to keep order; one zero and one NaN
 * VARCHAR        String          the value; with a collation, a wrapper that is equal by its key
 * BINARY         Binary          the value
 * DATE           LocalDate       epoch day
 * TIME           LocalTime       nanosecond of the day
 * TIMESTAMP_NTZ  LocalDateTime   epoch microsecond, or the value if it has finer digits
 * TIMESTAMP_LTZ  Instant         epoch microsecond, or the value if it has finer digits
 * TIMESTAMP_TZ   OffsetDateTime  a wrapper that is equal by instant
 * VARIANT, OBJECT, ARRAY  Variant  the value
 * </pre>
 *
 * @param precision the digits of a NUMBER, or the length of a VARCHAR or BINARY; otherwise 0
 * @param scale the digits after the point of a NUMBER, a TIME or a timestamp; otherwise 0
 * @param collation that of a VARCHAR, if it has one
 */
public record SqlType(Kind kind, int precision, int scale, @Nullable Collation collation) {
  /** The most digits that a declared NUMBER has. Only types for comparing have more. */
  public static final int MAX_PRECISION = 38;

  /** The length of a VARCHAR that states none. */
  public static final int DEFAULT_LENGTH = 16_777_216;

  /** The type of a bare NULL, which converts to any other. */
  public static final SqlType NULL = new SqlType(Kind.NULL, 0, 0);

  public static final SqlType BOOLEAN = new SqlType(Kind.BOOLEAN, 0, 0);
  public static final SqlType INTEGER = number(MAX_PRECISION, 0);
  public static final SqlType FLOAT = new SqlType(Kind.FLOAT, 0, 0);
  public static final SqlType VARCHAR = varchar(DEFAULT_LENGTH);
  public static final SqlType BINARY = binary(DEFAULT_LENGTH / 2);
  public static final SqlType DATE = new SqlType(Kind.DATE, 0, 0);
  public static final SqlType TIME = new SqlType(Kind.TIME, 0, 9);
  public static final SqlType TIMESTAMP_NTZ = new SqlType(Kind.TIMESTAMP_NTZ, 0, 9);
  public static final SqlType TIMESTAMP_LTZ = new SqlType(Kind.TIMESTAMP_LTZ, 0, 9);
  public static final SqlType TIMESTAMP_TZ = new SqlType(Kind.TIMESTAMP_TZ, 0, 9);
  public static final SqlType VARIANT = new SqlType(Kind.VARIANT, 0, 0);
  public static final SqlType OBJECT = new SqlType(Kind.OBJECT, 0, 0);
  public static final SqlType ARRAY = new SqlType(Kind.ARRAY, 0, 0);

  /** A type without its precision and scale. */
  public enum Kind {
    NULL,
    BOOLEAN,
    NUMBER,
    FLOAT,
    VARCHAR,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP_NTZ,
    TIMESTAMP_LTZ,
    TIMESTAMP_TZ,
    VARIANT,
    OBJECT,
    ARRAY
  }

  public SqlType(Kind kind, int precision, int scale) {
    this(kind, precision, scale, null);
  }

  public static SqlType number(int precision, int scale) {
    return new SqlType(Kind.NUMBER, precision, scale);
  }

  public static SqlType varchar(int length) {
    return new SqlType(Kind.VARCHAR, length, 0);
  }

  public static SqlType binary(int length) {
    return new SqlType(Kind.BINARY, length, 0);
  }

  /**
   * The type that SQL spells this way.
   *
   * @param name in upper case, its words joined by one space
   * @param arguments the numbers in parentheses
   */
  public static SqlType named(String name, List<Integer> arguments) {
    return TypeNames.resolve(name, arguments);
  }

  public boolean isNumeric() {
    return kind == Kind.NUMBER || kind == Kind.FLOAT;
  }

  public boolean isTimestamp() {
    return kind == Kind.TIMESTAMP_NTZ || kind == Kind.TIMESTAMP_LTZ || kind == Kind.TIMESTAMP_TZ;
  }

  /** Whether this is TIMESTAMP_LTZ or TIMESTAMP_TZ, whose values are instants. */
  public boolean hasZone() {
    return kind == Kind.TIMESTAMP_LTZ || kind == Kind.TIMESTAMP_TZ;
  }

  /** Whether this is DATE, TIME or a timestamp. */
  public boolean isTemporal() {
    return kind == Kind.DATE || kind == Kind.TIME || isTimestamp();
  }

  public boolean isSemiStructured() {
    return kind == Kind.VARIANT || kind == Kind.OBJECT || kind == Kind.ARRAY;
  }

  /** The digits that a NUMBER has before its point. */
  public int leadingDigits() {
    return precision - scale;
  }

  /** The roomiest ordinary type of this kind. A NUMBER keeps its scale. */
  public SqlType widened() {
    return switch (kind) {
      case NUMBER -> number(Math.max(precision, MAX_PRECISION), scale);
      case VARCHAR -> varchar(Math.max(precision, VARCHAR.precision)).collated(collation);
      case BINARY -> binary(Math.max(precision, BINARY.precision));
      default -> isTemporal() && kind != Kind.DATE ? new SqlType(kind, 0, 9) : this;
    };
  }

  /** This type with a collation, or for null without one. Only a VARCHAR takes it. */
  public SqlType collated(@Nullable Collation value) {
    return kind == Kind.VARCHAR ? new SqlType(kind, precision, scale, value) : this;
  }

  /** The Java value of a cell. */
  public @Nullable Object value(@Nullable Object cell) {
    return cell == null ? null : Cells.value(this, cell);
  }

  /**
   * The cell of a Java value that fits this type. A NUMBER also takes a {@link Long} or an {@link
   * Integer}, and a BINARY a byte array.
   */
  public @Nullable Object cell(@Nullable Object value) {
    return value == null ? null : Cells.cell(this, value);
  }

  /** Orders two cells that are not null. */
  public int compare(Object cell, Object otherCell) {
    if (cell instanceof Long left && otherCell instanceof Long right) {
      return Long.compare(left, right);
    }
    return Cells.compareWide(this, cell, otherCell);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    // A record's own equals and hashCode are linked at their first call, which slows a cold start.
    return other instanceof SqlType that
        && kind == that.kind
        && precision == that.precision
        && scale == that.scale
        && Objects.equals(collation, that.collation);
  }

  @Override
  public int hashCode() {
    return (kind.name().hashCode() * 31 + precision) * 31 + scale;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case NUMBER -> "NUMBER(" + precision + "," + scale + ")";
      case VARCHAR, BINARY ->
          kind + "(" + precision + ")" + (collation == null ? "" : " COLLATE " + collation);
      case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> kind + "(" + scale + ")";
      default -> kind.name();
    };
  }
}
