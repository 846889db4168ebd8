package dev.varve.sql.internal.binder.restriction;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import java.util.List;
import java.util.function.IntPredicate;

/** The arguments of functions that must be constant. */
public final class ArgumentRestrictions {
  private ArgumentRestrictions() {}

  public static void check(FunctionCall call, List<BoundExpression> arguments, Scope scope) {
    IntPredicate varies =
        index -> index < arguments.size() && arguments.get(index).has(BoundExpression.Trait.COLUMN);
    if (call.name().equals("LISTAGG") && varies.test(1)) {
      throw scope.error(
          call,
          INVALID_QUERY.error(
              "The delimiter of LISTAGG must be constant. Write LISTAGG(value || delimiter)."));
    }
    if (call.name().equals("UNIFORM") && (varies.test(0) || varies.test(1))) {
      throw scope.error(
          call,
          INVALID_QUERY.error(
              "The bounds of UNIFORM must be constant. Scale UNIFORM(0::FLOAT, 1::FLOAT, ...) instead."));
    }
  }
}
