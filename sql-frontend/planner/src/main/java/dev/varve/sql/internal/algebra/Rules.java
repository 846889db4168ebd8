package dev.varve.sql.internal.algebra;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.rules.FilterJoinRule;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.rel.rules.FilterProjectTransposeRule;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/**
 * The rules that move filters toward the tables and into joins. Each is built from its own
 * configuration, because loading Calcite's whole catalog of rules would slow a cold start.
 */
final class Rules {
  /** Builds exactly what it is asked for. Lazy columns make merging projections pointless. */
  static final RelBuilder.Config BUILDING =
      RelBuilder.Config.DEFAULT.withSimplify(false).withSimplifyValues(false).withBloat(-1);

  static final HepProgram PROGRAM = program();

  private Rules() {}

  private static HepProgram program() {
    RelBuilderFactory builder = RelBuilder.proto(Contexts.of(BUILDING));
    List<RelOptRule> rules =
        Stream.<RelRule.Config>of(
                FilterJoinRule.FilterIntoJoinRule.FilterIntoJoinRuleConfig.DEFAULT,
                FilterJoinRule.JoinConditionPushRule.JoinConditionPushRuleConfig.DEFAULT,
                // Below a projection, a volatile condition could lose its hold on a join.
                FilterProjectTransposeRule.Config.DEFAULT.withOperandFor(
                    Filter.class,
                    filter -> !Operations.isVolatile(filter.getCondition()),
                    Project.class,
                    project -> true),
                FilterMergeRule.Config.DEFAULT)
            .map(config -> config.withRelBuilderFactory(builder).toRule())
            .toList();
    return HepProgram.builder().addRuleCollection(rules).build();
  }
}
