package dev.varve.sql.internal.operator.join;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.ColumnBound;
import dev.varve.sql.internal.operator.RuntimeFilter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join's condition, taken apart. In the equalities and bounds, the left expression reads the left
 * input and the right expression the right one.
 *
 * @param bounds at most two
 * @param alternatives for an OR of keys, the equalities and bounds of each branch. A pair is a
 *     candidate if it meets those of any branch.
 * @param rest conditions on the columns of both inputs, left then right
 * @param leftColumns the columns of the left input that any part of the condition reads
 */
public record JoinCondition(
    List<Comparison> equalities,
    List<Bound> bounds,
    List<JoinCondition> alternatives,
    List<Expression> rest,
    List<Expression> leftColumns) {

  /** A condition that only finds candidates. */
  public static JoinCondition ofKeys(
      List<Comparison> equalities, List<Bound> bounds, List<JoinCondition> alternatives) {
    return new JoinCondition(equalities, bounds, alternatives, List.of(), List.of());
  }

  /**
   * An inequality that may also hold for a null, as in {@code t < valid_to OR valid_to IS NULL}.
   */
  public record Bound(Comparison comparison, boolean orLeftNull, boolean orRightNull) {
    /** The same bound with the sides swapped. */
    public Bound mirrored() {
      return new Bound(
          comparison.mirrored(), /* orLeftNull= */ orRightNull, /* orRightNull= */ orLeftNull);
    }

    /** Whether it asks for right values below the left one, as against above it. */
    public boolean looksDown() {
      return comparison.test().accepts(1);
    }

    @Override
    public String toString() {
      return comparison + (orLeftNull || orRightNull ? " or open" : "");
    }
  }

  /** The equalities and bounds with the sides swapped. */
  JoinCondition mirroredKeys() {
    return ofKeys(
        equalities.stream().map(Comparison::mirrored).toList(),
        bounds.stream().map(Bound::mirrored).toList(),
        alternatives.stream().map(JoinCondition::mirroredKeys).toList());
  }

  boolean isProduct() {
    return !hasKeys() && bounds.isEmpty() && rest.isEmpty();
  }

  /** Whether partners are found by hashing. */
  public boolean hasKeys() {
    return !equalities.isEmpty() || !alternatives.isEmpty();
  }

  List<Expression> leftKeys() {
    return Lists.transform(equalities, Comparison::left);
  }

  List<Expression> rightKeys() {
    return Lists.transform(equalities, Comparison::right);
  }

  /**
   * What the equalities and bounds ask of the right input, as a value to compare. Null unless they
   * read only its plain columns.
   */
  @Nullable List<?> onRightColumns() {
    List<Bound> all = new ArrayList<>(bounds);
    equalities.forEach(equality -> all.add(new Bound(equality, false, false)));
    List<List<?>> uses = new ArrayList<>();
    for (Bound bound : all) {
      Comparison compared = bound.comparison();
      if (!(compared.right() instanceof ColumnRef column)) {
        return null;
      }
      uses.add(
          List.of(
              column.index(),
              compared.left().type(),
              compared.test(),
              bound.orLeftNull(),
              bound.orRightNull()));
    }
    return uses;
  }

  /** A filter for the right rows that can be partners of some left rows. */
  @Nullable RuntimeFilter partnersOf(RowBatch left, Execution run) {
    List<ColumnBound> limits = new ArrayList<>();
    for (Bound bound : bounds) {
      Comparison compared = bound.comparison().mirrored();
      ColumnBound.of(compared.left(), compared.test(), keys -> compared.right().evaluate(left, run))
          .ifPresent(limits::add);
    }
    return RuntimeFilter.of(
        rightKeys().stream().mapToInt(RuntimeFilter::columnOf).toArray(),
        RowBatch.of(left.size(), Expression.evaluateAll(leftKeys(), left, run)),
        limits);
  }

  /** The keys that have a null which equals nothing. */
  BitSet matchingNothing(RowBatch keys) {
    BitSet found = new BitSet();
    for (int i = 0; i < equalities.size(); i++) {
      if (equalities.get(i).test() != Comparison.Test.SAME) {
        for (int row : keys.column(i).nullRows()) {
          found.set(row);
        }
      }
    }
    return found;
  }

  @Override
  public String toString() {
    String keys =
        alternatives.isEmpty()
            ? part(" on ", equalities) + part(" in range ", bounds)
            : alternatives.stream().map(Object::toString).collect(joining(" or"));
    return keys + part(" where ", rest);
  }

  static String part(String label, List<?> terms) {
    return terms.isEmpty()
        ? ""
        : terms.stream().map(Object::toString).collect(joining(" AND ", label, ""));
  }
}
