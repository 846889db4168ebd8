package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.function.scalar.Parameters.TRUTH;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import dev.varve.sql.internal.function.Argument;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Functions that choose among their arguments or treat NULL specially, and evaluate them all. */
final class ConditionalFunctions {
  private ConditionalFunctions() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "GREATEST" -> site -> extreme(site, 1, /* ignoresNulls= */ false);
      case "LEAST" -> site -> extreme(site, -1, /* ignoresNulls= */ false);
      case "GREATEST_IGNORE_NULLS" -> site -> extreme(site, 1, /* ignoresNulls= */ true);
      case "LEAST_IGNORE_NULLS" -> site -> extreme(site, -1, /* ignoresNulls= */ true);
      case "ZEROIFNULL" ->
          site -> function(site.numeric(0), number(site).whenNull(zero(site)), number -> number);
      case "NULLIFZERO" ->
          site ->
              function(
                  site.numeric(0),
                  number(site),
                  number -> number.doubleValue() == 0 ? null : number);
      case "BOOLAND" -> site -> logic(site, false);
      case "BOOLOR" -> site -> logic(site, true);
      case "BOOLXOR" ->
          site -> function(SqlType.BOOLEAN, truth(site, 0), truth(site, 1), Boolean::logicalXor);
      case "BOOLNOT" -> site -> function(SqlType.BOOLEAN, truth(site, 0), truth -> !truth);
      default -> null;
    };
  }

  private static Signature extreme(CallSite site, int sign, boolean ignoresNulls) {
    SqlType type = Argument.commonType(site.arguments());
    Parameter<Optional<Object>> cell = Parameters.of(type, Object.class).map(type::cell).nullable();
    Signature general =
        function(
            type,
            cell.repeated(1),
            cells -> {
              Object best = null;
              for (Optional<Object> candidate : cells) {
                if (candidate.isEmpty() && !ignoresNulls) {
                  return null;
                } else if (candidate.isPresent()
                    && (best == null || sign * type.compare(candidate.get(), best) > 0)) {
                  best = candidate.get();
                }
              }
              return type.value(best);
            });
    return site.count() == 2
        ? general.narrow((a, b) -> sign > 0 ? Math.max(a, b) : Math.min(a, b))
        : general;
  }

  /** Three-valued AND or OR: one operand that is {@code decisive} settles it, even beside NULL. */
  private static Signature logic(CallSite site, boolean decisive) {
    return function(
        SqlType.BOOLEAN,
        truth(site, 0).nullable(),
        truth(site, 1).nullable(),
        (a, b) -> {
          if (a.equals(Optional.of(decisive)) || b.equals(Optional.of(decisive))) {
            return decisive;
          }
          return (a.isEmpty() || b.isEmpty()) ? null : !decisive;
        });
  }

  /** Unlike a cast, the BOOL functions round a number first, so that 0.3 is false. */
  private static Parameter<Boolean> truth(CallSite site, int index) {
    return site.type(index).isNumeric()
        ? Parameters.decimal(SqlType.INTEGER).map(number -> number.signum() != 0)
        : TRUTH;
  }

  private static Parameter<Number> number(CallSite site) {
    return Parameters.of(site.numeric(0), Number.class);
  }

  private static Number zero(CallSite site) {
    return site.numeric(0).kind() == Kind.FLOAT ? (Number) 0.0 : BigDecimal.ZERO;
  }
}
