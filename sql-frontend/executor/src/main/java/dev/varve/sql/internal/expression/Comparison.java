package dev.varve.sql.internal.expression;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import java.util.Arrays;

/** A comparison of two values of one type. */
public record Comparison(Test test, Expression left, Expression right) implements Expression {

  /** Which outcomes of comparing left with right make the comparison true. */
  public enum Test {
    EQUAL("=", false, true, false),
    NOT_EQUAL("<>", true, false, true),
    LESS("<", true, false, false),
    LESS_OR_EQUAL("<=", true, true, false),
    GREATER(">", false, false, true),
    GREATER_OR_EQUAL(">=", false, true, true),
    /** Equality under which null is a value like any other. */
    SAME("IS NOT DISTINCT FROM", false, true, false);

    private final String symbol;
    private final boolean ifLess;
    private final boolean ifEqual;
    private final boolean ifGreater;

    Test(String symbol, boolean ifLess, boolean ifEqual, boolean ifGreater) {
      this.symbol = symbol;
      this.ifLess = ifLess;
      this.ifEqual = ifEqual;
      this.ifGreater = ifGreater;
    }

    public boolean accepts(int order) {
      return order < 0 ? ifLess : order == 0 ? ifEqual : ifGreater;
    }

    public boolean isEquality() {
      return this == EQUAL || this == SAME;
    }

    /** Whether it asks which of the two is the larger. */
    public boolean isOrdering() {
      return ifLess != ifGreater;
    }

    /** The test that holds with the operands swapped. */
    public Test mirrored() {
      return switch (this) {
        case LESS -> GREATER;
        case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
        case GREATER -> LESS;
        case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        case EQUAL, NOT_EQUAL, SAME -> this;
      };
    }

    /** The test that holds of two values exactly when this one does not. */
    public Test negated() {
      return switch (this) {
        case EQUAL, SAME -> NOT_EQUAL;
        case NOT_EQUAL -> EQUAL;
        case LESS -> GREATER_OR_EQUAL;
        case LESS_OR_EQUAL -> GREATER;
        case GREATER -> LESS_OR_EQUAL;
        case GREATER_OR_EQUAL -> LESS;
      };
    }

    @Override
    public String toString() {
      return symbol;
    }
  }

  /** Compares two values of any types, in the type that both convert to. */
  public static Comparison of(Test test, Expression left, Expression right, SourceLocation site) {
    Expression first = beside(right.type(), left);
    Expression second = beside(left.type(), right);
    SqlType type = Coercion.comparisonType(first.type(), second.type());
    return new Comparison(
        test, Conversion.of(first, type, site), Conversion.of(second, type, site));
  }

  /** An operand as it is best compared with the other type, so that an index stays of use. */
  static Expression beside(SqlType other, Expression operand) {
    return operand instanceof Constant.Literal literal
        ? new Constant.Literal(Coercion.beside(other, literal.value()))
        : operand;
  }

  /** The same comparison, written the other way round. */
  public Comparison mirrored() {
    return new Comparison(test.mirrored(), /* left= */ right, /* right= */ left);
  }

  @Override
  public SqlType type() {
    return SqlType.BOOLEAN;
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    Column a = left.evaluate(input, run);
    Column b = right.evaluate(rowsFor(right, input), run);
    long[] truth = new long[input.size()];
    for (int row = 0; row < truth.length; row++) {
      truth[row] = compare(a, b, row);
    }
    return Column.wrap(truth);
  }

  @Override
  public int[] select(RowBatch input, Execution run) {
    Column a = left.evaluate(input, run);
    Column b = right.evaluate(rowsFor(right, input), run);
    int[] selected = new int[input.size()];
    int count = 0;
    for (int row = 0; row < selected.length; row++) {
      if (compare(a, b, row) == Truth.TRUE) {
        selected[count++] = row;
      }
    }
    return count == selected.length ? selected : Arrays.copyOf(selected, count);
  }

  /** One row is enough of a constant. */
  private static RowBatch rowsFor(Expression operand, RowBatch input) {
    return operand.isConstant() && input.size() > 1 ? RowBatch.of(1) : input;
  }

  private long compare(Column a, Column b, int row) {
    int other = Math.min(row, b.size() - 1);
    long x = a.narrow(row);
    long y = b.narrow(other);
    if (x != NOT_NARROW && y != NOT_NARROW) {
      return Truth.of(test.accepts(Long.compare(x, y)));
    }
    if (test == Test.SAME) {
      return Truth.of(a.sameCell(row, b, other));
    }
    Object first = a.get(row);
    Object second = b.get(other);
    if (first == null || second == null) {
      return Truth.UNKNOWN;
    }
    int order =
        test.isOrdering() ? left.type().compare(first, second) : first.equals(second) ? 0 : 1;
    return Truth.of(test.accepts(order));
  }

  @Override
  public String toString() {
    return left + " " + test + " " + right;
  }
}
