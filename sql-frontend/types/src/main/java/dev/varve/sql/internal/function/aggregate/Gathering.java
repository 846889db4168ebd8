package dev.varve.sql.internal.function.aggregate;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multisets;
import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.function.FunctionLimits;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.StableHash;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The aggregates that put all of a group's values into one. */
final class Gathering {
  private Gathering() {}

  static AggregateCall listAgg(CallSite site) {
    site.requireCount(1, 2);
    SqlType text = SqlType.VARCHAR.collated(site.type(0).collation());
    return Aggregate.folding(
        site,
        text,
        Collections.nCopies(site.count(), text),
        JoinedText::new,
        (joined, row) -> joined.add((String) row[0], row.length > 1 ? (String) row[1] : ""),
        joined -> joined.text.toString());
  }

  static AggregateCall array(CallSite site, Supplier<Collection<Variant>> collection) {
    return Aggregate.folding(
        site,
        SqlType.ARRAY,
        List.of(SqlType.VARIANT),
        collection,
        (elements, row) -> elements.add((Variant) row[0]),
        Variant::array);
  }

  /** Each element, other than NULL, as often as the array that has it most often. */
  static AggregateCall arrayUnion(CallSite site) {
    return Aggregate.folding(
        site,
        SqlType.ARRAY,
        List.of(SqlType.ARRAY),
        LinkedHashMultiset::<Variant>create,
        (union, row) ->
            LinkedHashMultiset.create(((Variant) row[0]).elements())
                .forEachEntry(
                    (element, count) ->
                        union.setCount(element, Math.max(count, union.count(element)))),
        union -> Variant.array(Multisets.filter(union, element -> element.defined() != null)));
  }

  static AggregateCall object(CallSite site) {
    site.requireVariant(1);
    return Aggregate.folding(
        site,
        SqlType.OBJECT,
        List.of(SqlType.VARCHAR, SqlType.VARIANT),
        HashMap<String, Variant>::new,
        (members, row) -> Variant.putNew(members, (String) row[0], (Variant) row[1]),
        Variant::object);
  }

  static AggregateCall bits(CallSite site, BinaryOperator<BigInteger> operator) {
    return Aggregate.folding(
        site,
        SqlType.INTEGER,
        List.of(SqlType.INTEGER),
        ArrayDeque<BigInteger>::new,
        (soFar, row) -> {
          BigInteger value = ((BigDecimal) row[0]).toBigInteger();
          soFar.push(soFar.isEmpty() ? value : operator.apply(soFar.pop(), value));
        },
        soFar -> soFar.isEmpty() ? null : new BigDecimal(soFar.getFirst()));
  }

  /**
   * Sums the hashes of rows, nulls included, so that their order does not matter but repeats do.
   */
  static AggregateCall hash(CallSite site) {
    site.requireCount(1, Integer.MAX_VALUE);
    SqlType result = SqlType.number(19, 0);
    return Aggregate.of(
        site,
        result,
        Collections.nCopies(site.count(), SqlType.VARIANT),
        () ->
            new Accumulator() {
              private long sum;

              @Override
              public void add(Column[] arguments, int row) {
                sum +=
                    StableHash.of(
                        Arrays.stream(arguments)
                            .map(
                                column ->
                                    Objects.requireNonNullElse(column.wide(row), Variant.UNDEFINED))
                            .toList());
              }

              @Override
              public @Nullable Object result() {
                return result.cell(sum);
              }
            });
  }

  private static final class JoinedText {
    private final StringBuilder text = new StringBuilder();
    private boolean started;
    private long characters;

    void add(String value, String delimiter) {
      String piece = started ? delimiter + value : value;
      characters += CodePoints.length(piece);
      FunctionLimits.checkText(characters);
      text.append(piece);
      started = true;
    }
  }
}
