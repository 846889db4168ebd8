package dev.varve.sql.internal.function.aggregate;

import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.AggregateFunction;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.SqlType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The aggregates, one case each. Unless its accumulator says otherwise, each skips nulls. */
public final class AggregateFunctions {
  private static final SqlType COUNT = SqlType.number(18, 0);

  private interface Definition {
    AggregateCall bind(CallSite site, boolean windowed);
  }

  private AggregateFunctions() {}

  public static Optional<AggregateFunction> find(String name) {
    Definition definition = define(name);
    return definition == null
        ? Optional.empty()
        : Optional.of(
            (arguments, windowed) -> definition.bind(new CallSite(name, arguments), windowed));
  }

  private static @Nullable Definition define(String name) {
    return switch (name) {
      case "COUNT" ->
          (site, windowed) -> Aggregate.of(site, COUNT, site.types(), Counts.NonNull::new);
      case "COUNT_IF" ->
          (site, windowed) ->
              Aggregate.of(site, COUNT, List.of(SqlType.BOOLEAN), Counts.Satisfying::new);
      case "BOOLAND_AGG" -> (site, windowed) -> Counts.ofTruths(site, (trues, all) -> trues == all);
      case "BOOLOR_AGG" -> (site, windowed) -> Counts.ofTruths(site, (trues, all) -> trues > 0);
      case "BOOLXOR_AGG" -> (site, windowed) -> Counts.ofTruths(site, (trues, all) -> trues == 1);
      case "SUM" -> (site, windowed) -> Sums.sum(site);
      case "AVG" -> Sums::average;
      case "MIN" -> (site, windowed) -> Extremes.of(site, -1);
      case "MAX" -> (site, windowed) -> Extremes.of(site, 1);
      case "MIN_BY" -> (site, windowed) -> Extremes.by(site, -1);
      case "MAX_BY" -> (site, windowed) -> Extremes.by(site, 1);
      case "ANY_VALUE" ->
          (site, windowed) ->
              Aggregate.of(site, site.type(0), List.of(site.type(0)), Extremes.First::new);
      case "LISTAGG" -> (site, windowed) -> Gathering.listAgg(site);
      case "ARRAY_AGG", "ARRAYAGG" -> (site, windowed) -> Gathering.array(site, ArrayList::new);
      case "ARRAY_UNIQUE_AGG" -> (site, windowed) -> Gathering.array(site, LinkedHashSet::new);
      case "ARRAY_UNION_AGG" -> (site, windowed) -> Gathering.arrayUnion(site);
      case "OBJECT_AGG", "OBJECTAGG" -> (site, windowed) -> Gathering.object(site);
      case "HASH_AGG" -> (site, windowed) -> Gathering.hash(site);
      case "BITAND_AGG", "BIT_AND_AGG", "BITANDAGG", "BIT_ANDAGG" ->
          (site, windowed) -> Gathering.bits(site, BigInteger::and);
      case "BITOR_AGG", "BIT_OR_AGG", "BITORAGG", "BIT_ORAGG" ->
          (site, windowed) -> Gathering.bits(site, BigInteger::or);
      case "BITXOR_AGG", "BIT_XOR_AGG", "BITXORAGG", "BIT_XORAGG" ->
          (site, windowed) -> Gathering.bits(site, BigInteger::xor);
      case "MEDIAN" -> (site, windowed) -> Percentiles.median(site);
      case "PERCENTILE_CONT" -> (site, windowed) -> Percentiles.continuous(site);
      case "PERCENTILE_DISC" -> (site, windowed) -> Percentiles.discrete(site);
      case "MODE" -> (site, windowed) -> Percentiles.mode(site);
      case "VARIANCE", "VARIANCE_SAMP", "VAR_SAMP" ->
          (site, windowed) -> VarianceAggregates.variance(site, VarianceAggregates.SAMPLE);
      case "VARIANCE_POP", "VAR_POP" ->
          (site, windowed) -> VarianceAggregates.variance(site, VarianceAggregates.POPULATION);
      case "STDDEV", "STDDEV_SAMP" ->
          (site, windowed) -> VarianceAggregates.deviation(site, VarianceAggregates.SAMPLE);
      case "STDDEV_POP" ->
          (site, windowed) -> VarianceAggregates.deviation(site, VarianceAggregates.POPULATION);
      case "COVAR_SAMP" ->
          (site, windowed) -> VarianceAggregates.covariance(site, VarianceAggregates.SAMPLE);
      case "COVAR_POP" ->
          (site, windowed) -> VarianceAggregates.covariance(site, VarianceAggregates.POPULATION);
      case "CORR" -> (site, windowed) -> VarianceAggregates.correlation(site);
      default -> null;
    };
  }
}
