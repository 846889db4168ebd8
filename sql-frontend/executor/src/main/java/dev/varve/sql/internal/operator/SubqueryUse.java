package dev.varve.sql.internal.operator;

import static dev.varve.sql.internal.error.ErrorCode.TOO_MANY_ROWS;

import com.google.common.collect.Iterators;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Membership;
import dev.varve.sql.internal.expression.Truth;
import dev.varve.sql.internal.type.SqlType;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an expression makes of a subquery's rows. */
public sealed interface SubqueryUse {
  /** The expression's value for each row of the operands that are compared with one result. */
  interface Answer {
    Column of(RowBatch operands);
  }

  /** As many of the subquery's rows as the answer needs. */
  default RowBatch read(Operator plan, Execution run) {
    return plan.run(run);
  }

  Answer answer(RowBatch result, SourceLocation site);

  String describe(String operands, String subquery);

  default SqlType type() {
    return SqlType.BOOLEAN;
  }

  /** The value in its only row, or null if it has none. */
  record Scalar(SqlType type) implements SubqueryUse {
    @Override
    public Answer answer(RowBatch result, SourceLocation site) {
      if (result.size() > 1) {
        throw site.locate(
            TOO_MANY_ROWS.error(
                "A single-row subquery returns more than one row (%d). Aggregate it, or narrow its"
                    + " WHERE.",
                result.size()));
      }
      Object cell = result.isEmpty() ? null : result.column(0).get(0);
      return operands -> Column.repeat(cell, operands.size());
    }

    @Override
    public String describe(String operands, String subquery) {
      return "(" + subquery + ")";
    }
  }

  /** Whether it has a row. */
  record Exists() implements SubqueryUse {
    @Override
    public RowBatch read(Operator plan, Execution run) {
      Iterator<RowBatch> batches = plan.stream(run, null, Demand.SOME);
      return Iterators.tryFind(batches, rows -> !rows.isEmpty()).or(RowBatch.empty(0));
    }

    @Override
    public Answer answer(RowBatch result, SourceLocation site) {
      long truth = Truth.of(!result.isEmpty());
      return operands -> Column.repeat(truth, operands.size());
    }

    @Override
    public String describe(String operands, String subquery) {
      return "EXISTS (" + subquery + ")";
    }
  }

  /** Whether the operands equal one of its rows. */
  record In() implements SubqueryUse {
    @Override
    public Answer answer(RowBatch result, SourceLocation site) {
      return new Membership(result)::test;
    }

    @Override
    public String describe(String operands, String subquery) {
      return "(" + operands + ") IN (" + subquery + ")";
    }
  }

  /** Whether an inequality holds for any of its values, which their extremes settle. */
  record Any(Comparison.Test test, SqlType compared) implements SubqueryUse {
    @Override
    public Answer answer(RowBatch result, SourceLocation site) {
      Column cells = result.column(0);
      List<Object> values =
          IntStream.range(0, result.size()).mapToObj(cells::get).filter(Objects::nonNull).toList();
      List<Object> extremes =
          values.isEmpty()
              ? values
              : List.of(
                  Collections.min(values, compared::compare),
                  Collections.max(values, compared::compare));
      long otherwise = values.size() < result.size() ? Truth.UNKNOWN : Truth.FALSE;
      return operands -> {
        long[] truth = new long[operands.size()];
        if (!result.isEmpty()) {
          Arrays.setAll(truth, row -> test(operands.column(0).get(row), extremes, otherwise));
        }
        return Column.wrap(truth);
      };
    }

    private long test(@Nullable Object operand, List<Object> extremes, long otherwise) {
      if (operand == null) {
        return Truth.UNKNOWN;
      }
      return extremes.stream().anyMatch(value -> test.accepts(compared.compare(operand, value)))
          ? Truth.TRUE
          : otherwise;
    }

    @Override
    public String describe(String operands, String subquery) {
      return operands + " " + test + " ANY (" + subquery + ")";
    }
  }
}
