package dev.varve.sql.internal.physical;

import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.logical.Dependencies;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.operator.Filter;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.join.JoinCondition;
import dev.varve.sql.internal.operator.join.RangeSearch;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * A filter in a correlated subquery joins the outer rows with its input, a row at a time. If it
 * confines the input to a range, that range is searched for as in any other join.
 *
 * @param condition has the outer values on the left
 * @param own the terms that read the input alone
 */
record OuterSearch(Correlation correlation, JoinCondition condition, List<Expression> own) {
  /** Null unless there is a range to search. */
  static @Nullable OuterSearch of(LogicalFilter filter, Compiled input, Compiler compiler) {
    List<RexNode> terms = RelOptUtil.conjunctions(filter.getCondition());
    Dependencies read = Dependencies.ofAll(terms);
    // A term on the outer values alone may guard a bound, which a search would evaluate regardless.
    if (read.correlations().size() != 1
        || !read.repeatable()
        || !input.dependencies().isNone()
        || !terms.stream().allMatch(RexUtil::containsInputRef)) {
      return null;
    }
    List<String> names = new ArrayList<>();
    for (RexNode term : terms) {
      collectOuterNames(term, names);
    }
    int outerWidth = names.size();
    names.addAll(filter.getRowType().getFieldNames());
    ExpressionCompiler scalars = compiler.scalars(names);
    List<Expression> own = new ArrayList<>();
    List<RexNode> joining = new ArrayList<>();
    for (RexNode term : terms) {
      RexNode overBoth = Operations.replace(term, part -> columnOfBoth(part, outerWidth));
      if (!Dependencies.ofAll(List.of(overBoth)).isNone()) {
        return null;
      } else if (Operations.readsOnly(overBoth, outerWidth, names.size())) {
        own.add(scalars.compile(overBoth, outerWidth));
      } else {
        joining.add(overBoth);
      }
    }
    JoinCondition condition = JoinTerms.split(joining, outerWidth, scalars);
    return condition.bounds().isEmpty()
        ? null
        : new OuterSearch(read.correlations().iterator().next(), condition, own);
  }

  /** Whether one inequality, and perhaps keys, are all that it asks of the two rows. */
  boolean isOneSided() {
    return condition.bounds().size() == 1 && condition.rest().isEmpty();
  }

  RangeSearch over(Operator rows) {
    return new RangeSearch(
        own.isEmpty() ? rows : new Filter(rows, Junction.and(own), FilterKeys.of(own)),
        correlation,
        condition);
  }

  private static @Nullable RexNode columnOfBoth(RexNode node, int outerWidth) {
    if (node instanceof RexInputRef column) {
      return new RexInputRef(outerWidth + column.getIndex(), column.getType());
    }
    return Operations.formOf(node) instanceof Constant.OuterRef outer
        ? new RexInputRef(outer.index(), node.getType())
        : null;
  }

  private static void collectOuterNames(RexNode node, List<String> names) {
    if (Operations.formOf(node) instanceof Constant.OuterRef outer) {
      while (names.size() <= outer.index()) {
        names.add("");
      }
      names.set(outer.index(), outer.toString());
    }
    Operations.operandsOf(node).forEach(operand -> collectOuterNames(operand, names));
  }
}
