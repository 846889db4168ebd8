package dev.varve.sql.internal.api.lineage;

import com.google.common.base.Splitter;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;

/** Some values for an expression that are likely to pass a test of it, as a validation has. */
record Examples(SqlNode tested, List<?> values) {
  private static final int LONGEST_TEXT = 100;

  /** What regular expressions are most often written for. */
  private static final List<String> USUAL_TEXTS =
      Splitter.on(' ')
          .splitToList(
              "a@b.com c@d.com 1 2 12345 23456 1234567890 2345678901 123-456-7890 234-567-8901"
                  + " +14155550100 +14155550101 AB CD ABC DEF AB1 CD2 AB-1234 CD-2345");

  /** Empty unless a call tests its first operand for a pattern, a length or a lower bound. */
  static Optional<Examples> passing(SqlCall call) {
    List<SqlNode> operands = SyntaxTrees.children(call);
    if (operands.size() < 2) {
      return Optional.empty();
    }
    SqlNode tested = operands.get(0);
    if (call instanceof FunctionCall function
        && operands.get(1) instanceof SqlCharStringLiteral text) {
      return Optional.of(
          new Examples(tested, matching(function.name(), text.getValueAs(String.class))));
    } else if (!(operands.get(1) instanceof SqlNumericLiteral number)) {
      return Optional.empty();
    } else {
      return atLeast(call.getKind(), tested, number.getValueAs(BigDecimal.class));
    }
  }

  private static List<String> matching(String function, String pattern) {
    if (function.matches("I?LIKE") && pattern.contains("%")) {
      return List.of(pattern.replace("%", "a"), pattern.replace("%", "b"));
    } else if (!function.matches("RLIKE|REGEXP(_LIKE)?")) {
      return List.of();
    }
    try {
      return USUAL_TEXTS.stream()
          .filter(Pattern.compile(pattern).asMatchPredicate())
          .limit(2)
          .toList();
    } catch (PatternSyntaxException e) {
      return List.of();
    }
  }

  private static Optional<Examples> atLeast(SqlKind test, SqlNode tested, BigDecimal bound) {
    BigDecimal least = test == SqlKind.GREATER_THAN ? bound.add(BigDecimal.ONE) : bound;
    boolean isLower =
        test == SqlKind.GREATER_THAN
            || test == SqlKind.GREATER_THAN_OR_EQUAL
            || test == SqlKind.BETWEEN;
    if (tested instanceof FunctionCall length && length.name().matches("LEN(GTH)?")) {
      int size = least.min(BigDecimal.valueOf(LONGEST_TEXT)).max(BigDecimal.ONE).intValue();
      return length.arguments().stream()
          .filter(unused -> isLower || test == SqlKind.EQUALS)
          .map(text -> new Examples(text, List.of("1".repeat(size), "2".repeat(size))))
          .findFirst();
    }
    return Optional.of(new Examples(tested, List.of(least, least.add(BigDecimal.ONE))))
        .filter(unused -> isLower);
  }
}
