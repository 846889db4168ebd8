package dev.varve.sql.internal.binder.restriction;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlWindow;

/** The modifiers and windows that single aggregate and window functions do not take. */
public final class AggregateRestrictions {
  private static final ImmutableSet<String> WITHOUT_DISTINCT =
      ImmutableSet.of(
          "CORR",
          "COVAR_POP",
          "COVAR_SAMP",
          "MEDIAN",
          "MODE",
          "PERCENTILE_CONT",
          "PERCENTILE_DISC");

  private static final ImmutableSet<String> OVER_WHOLE_PARTITIONS =
      ImmutableSet.<String>builder()
          .addAll(WITHOUT_DISTINCT)
          .add("ANY_VALUE", "HASH_AGG", "LISTAGG", "OBJECT_AGG", "OBJECTAGG")
          .add("ARRAY_UNION_AGG", "ARRAY_UNIQUE_AGG")
          .add("BITAND_AGG", "BITOR_AGG", "BITXOR_AGG", "BIT_AND_AGG", "BIT_OR_AGG", "BIT_XOR_AGG")
          .add("BITANDAGG", "BITORAGG", "BITXORAGG", "BIT_ANDAGG", "BIT_ORAGG", "BIT_XORAGG")
          .add("BOOLAND_AGG", "BOOLOR_AGG", "BOOLXOR_AGG")
          .build();

  private AggregateRestrictions() {}

  /**
   * Checks a call of an aggregate function, with or without a window.
   *
   * @param orderedByArgument whether each key of WITHIN GROUP is the first argument
   */
  public static void checkCall(FunctionCall call, boolean orderedByArgument) {
    if (!call.modifiers().distinct()) {
      return;
    }
    if (WITHOUT_DISTINCT.contains(call.name())) {
      throw INVALID_QUERY
          .error("%s takes no DISTINCT. Use SELECT DISTINCT in a subquery.", call.name())
          .at(Positions.of(call));
    }
    if (!orderedByArgument) {
      throw INVALID_QUERY
          .error(
              "With DISTINCT, %s can only be ordered by its argument. To order by something else,"
                  + " remove the duplicates in a subquery.",
              call.name())
          .at(Positions.of(call));
    }
  }

  /** Checks the OVER clause of a call. */
  public static void checkWindow(FunctionCall call, SqlWindow window) {
    String name = call.name();
    if (OVER_WHOLE_PARTITIONS.contains(name) && !window.getOrderList().isEmpty()) {
      throw INVALID_QUERY
          .error("The OVER clause of %s can only have PARTITION BY. %s", name, runningForm(name))
          .at(Positions.of(call));
    }
    boolean hasOffset =
        Stream.of(window.getLowerBound(), window.getUpperBound())
            .anyMatch(SqlCall.class::isInstance);
    if (name.equals("NTH_VALUE") && !window.isRows() && hasOffset) {
      throw INVALID_QUERY
          .error("NTH_VALUE takes no RANGE with an offset. Use ROWS.")
          .at(Positions.of(call));
    }
  }

  private static String runningForm(String name) {
    return switch (name) {
      case "LISTAGG" ->
          "Order the list with WITHIN GROUP, or use ARRAY_TO_STRING(ARRAY_AGG(...) OVER (...), ',')"
              + " for a running list.";
      case "BOOLAND_AGG" -> "For a running value, use MIN.";
      case "BOOLOR_AGG" -> "For a running value, use MAX.";
      case "ANY_VALUE" -> "For a value by order, use FIRST_VALUE.";
      default -> "Remove its ORDER BY and any frame.";
    };
  }
}
