package dev.varve.sql.internal.function;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.text.Collation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a function, with the checks that its definition makes on the arguments. */
public record CallSite(String name, List<Argument> arguments) {
  public int count() {
    return arguments.size();
  }

  /** Fails unless there are this many arguments; {@link Integer#MAX_VALUE} sets no upper bound. */
  public void requireCount(int least, int most) {
    if (count() < least || count() > most) {
      String range =
          least == most
              ? "" + least
              : most == Integer.MAX_VALUE
                  ? "at least " + least
                  : least + (most == least + 1 ? " or " : " to ") + most;
      boolean one = most == 1 || (least == 1 && most == Integer.MAX_VALUE);
      throw TYPE_MISMATCH.error(
          "%s takes %s argument%s, not %d.", name, range, one ? "" : "s", count());
    }
  }

  /** The type of an argument. One that is missing looks like a NULL until the count is checked. */
  public SqlType type(int index) {
    return index < count() ? arguments.get(index).type() : SqlType.NULL;
  }

  public List<SqlType> types() {
    return Lists.transform(arguments, Argument::type);
  }

  /** The target type, if the argument converts to it unasked. */
  public SqlType coerced(int index, SqlType target) {
    if (!Coercion.isImplicit(type(index), target)) {
      throw mismatch(index, target.kind().name());
    }
    return target;
  }

  /**
   * The NUMBER or FLOAT type in which an argument is calculated with. A text literal has just the
   * digits that it spells; other text and variants are read as FLOAT.
   */
  public SqlType numeric(int index) {
    Value literal = literal(index);
    SqlType type = literal == null ? type(index) : Coercion.beside(SqlType.INTEGER, literal).type();
    if (type.kind() == Kind.NULL) {
      return SqlType.number(1, 0);
    } else if (!type.isNumeric() && !Coercion.isImplicit(type, SqlType.FLOAT)) {
      throw mismatch(index, "a number");
    }
    return type.isNumeric() ? type : SqlType.FLOAT;
  }

  /** Like {@link #numeric}, for one of an operator's two operands. There text can meet a NUMBER. */
  public SqlType operand(int index) {
    SqlType type = numeric(index);
    boolean meetsNumber =
        type(index).kind() == Kind.VARCHAR
            && type.kind() == Kind.FLOAT
            && literal(index) == null
            && type(1 - index).kind() == Kind.NUMBER;
    return meetsNumber ? Coercion.TEXT_AS_NUMBER : type;
  }

  /** The collation that decides among the arguments, if any has one. */
  public @Nullable Collation collation() {
    Collation common = null;
    for (SqlType type : types()) {
      common = Collation.common(common, type.collation());
    }
    return common;
  }

  /** The date or time type of an argument. Text and variants are read as TIMESTAMP_NTZ. */
  public SqlType temporal(int index) {
    SqlType type = type(index);
    if (type.isTemporal()) {
      return type.widened();
    } else if (type.isNumeric() || !Coercion.isImplicit(type, SqlType.TIMESTAMP_NTZ)) {
      throw mismatch(index, "a date, time or timestamp");
    }
    return SqlType.TIMESTAMP_NTZ;
  }

  /** The argument's value if it is a literal. */
  public @Nullable Value literal(int index) {
    return index < count() ? arguments.get(index).constant() : null;
  }

  /** An argument that must be a literal whole number in a range, or be left out. */
  public int literalInteger(int index, int least, int most, int omitted) {
    if (index >= count()) {
      return omitted;
    }
    Value literal = literal(index);
    if (literal != null
        && literal.type().kind() == Kind.NUMBER
        && literal.type().scale() == 0
        && literal.cell() instanceof Long number
        && number >= least
        && number <= most) {
      return number.intValue();
    }
    throw INVALID_ARGUMENT.error(
        "Argument %d of %s must be a constant whole number from %d to %d%s.",
        index + 1, name, least, most, literal == null ? "" : ", not " + literal);
  }

  /** Fails unless an argument is a VARIANT, or of a type that becomes one unasked. */
  public void requireVariant(int index) {
    if (!Coercion.isImplicit(type(index), SqlType.VARIANT)) {
      throw TYPE_MISMATCH.error(
          "Argument %d of %s must be VARIANT, not %s. Add ::VARIANT to it.",
          index + 1, name, type(index).kind());
    }
  }

  public SqlError mismatch(int index, String expected) {
    return TYPE_MISMATCH.error(
        "Argument %d of %s must be %s, not %s.", index + 1, name, expected, type(index).kind());
  }
}
