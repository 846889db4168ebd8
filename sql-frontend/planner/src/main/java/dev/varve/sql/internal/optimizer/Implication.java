package dev.varve.sql.internal.optimizer;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.logical.CalciteTypes;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A comparison that holds wherever some condition does, unless one of the excused operands is null.
 * A join can search by it, however the condition is spelt:
 *
 * <pre>
 *   NOT (t >= end)                      t < end
 *   t < COALESCE(end, t + 1)            t < end, unless end is null
 *   (a AND t < end) OR end IS NULL      t < end, unless end is null
 *   GREATEST(s1, s2) < LEAST(e1, e2)    s1 < e2, s2 < e1, ...
 * </pre>
 *
 * @param origin the comparison that was written, which knows how to compare the operands
 */
public record Implication(
    RexNode origin, Comparison.Test test, RexNode left, RexNode right, Set<RexNode> excused) {

  /** What follows from a condition's being true. A comparison comes first among its own. */
  public static List<Implication> of(RexNode condition) {
    return of(condition, true);
  }

  /** Whether it says all that the condition does. */
  public boolean restates(RexNode condition) {
    return origin.equals(condition) && Operations.operandsOf(origin).equals(List.of(left, right));
  }

  private static List<Implication> of(RexNode condition, boolean truth) {
    Object form = Operations.formOf(condition);
    if (form == null || Operations.isVolatile(condition)) {
      return restatement(condition, truth);
    }
    List<RexNode> operands = Operations.operandsOf(condition);
    if (form instanceof Comparison.Test) {
      return restatement(condition, truth).stream().flatMap(Implication::withWeaker).toList();
    }
    if (form == Operation.Form.NOT) {
      return of(operands.get(0), !truth);
    }
    if (form == (truth ? Junction.Connective.AND : Junction.Connective.OR)) {
      return operands.stream().flatMap(operand -> of(operand, truth).stream()).toList();
    }
    if (form == Junction.Connective.OR) {
      return ofAny(operands);
    }
    if (form == Operation.Form.COALESCE) {
      return restatement(operands.get(0), truth).stream()
          .map(known -> known.excusing(List.of(known.left, known.right)))
          .toList();
    }
    return List.of();
  }

  private static List<Implication> restatement(RexNode condition, boolean truth) {
    if (!(Operations.formOf(condition) instanceof Comparison.Test test)
        || !(truth || test.isOrdering())) {
      return List.of();
    }
    List<RexNode> both = Operations.operandsOf(condition);
    return List.of(
        new Implication(
            condition, truth ? test : test.negated(), both.get(0), both.get(1), Set.of()));
  }

  /** What each of the alternatives either implies or excuses. */
  private static List<Implication> ofAny(List<RexNode> alternatives) {
    List<List<Implication>> implied = alternatives.stream().map(Implication::of).toList();
    List<Implication> common =
        implied.stream().filter(some -> !some.isEmpty()).findFirst().orElse(List.of());
    for (int i = 0; i < alternatives.size(); i++) {
      List<Implication> own = implied.get(i);
      Set<RexNode> nulls = nullsOf(alternatives.get(i));
      common = common.stream().flatMap(one -> one.or(own, nulls).stream()).toList();
    }
    return common;
  }

  private Optional<Implication> or(List<Implication> others, Set<RexNode> nulls) {
    for (Implication other : others) {
      if (other.test == test && other.left.equals(left) && other.right.equals(right)) {
        return Optional.of(excusing(other.excused));
      }
    }
    for (Implication other : others) {
      Comparison.Test either = either(other);
      if (either != null) {
        return Optional.of(
            new Implication(origin, either, left, right, excused).excusing(other.excused));
      }
    }
    if (test.isEquality() && nulls.contains(left) && nulls.contains(right)) {
      return Optional.of(new Implication(origin, Comparison.Test.SAME, left, right, excused));
    }
    return Stream.of(left, right)
        .filter(nulls::contains)
        .findFirst()
        .map(Set::of)
        .map(this::excusing);
  }

  /** The inequality that holds if this or the other does, as in {@code a > b OR (a = b AND c)}. */
  private Comparison.@Nullable Test either(Implication other) {
    if (!other.left.equals(left) || !other.right.equals(right)) {
      return null;
    }
    Set<Comparison.Test> tests = EnumSet.of(test, other.test);
    return Stream.of(Comparison.Test.LESS_OR_EQUAL, Comparison.Test.GREATER_OR_EQUAL)
        .filter(weak -> !tests.contains(Comparison.Test.SAME))
        .filter(weak -> tests.stream().noneMatch(one -> one.accepts(weak.accepts(1) ? -1 : 1)))
        .findFirst()
        .orElse(null);
  }

  /** What is null wherever the condition is true. */
  private static Set<RexNode> nullsOf(RexNode condition) {
    return RelOptUtil.conjunctions(condition).stream()
        .filter(term -> Operations.formOf(term) == Operation.Form.IS_NULL)
        .map(term -> Operations.operandsOf(term).get(0))
        .collect(Collectors.toSet());
  }

  /** This, and the inequalities between the parts of its operands that follow from it. */
  private Stream<Implication> withWeaker() {
    if (!test.isOrdering()) {
      return Stream.of(this);
    }
    boolean leftIsLarger = test.accepts(1);
    List<Part> rightParts = Part.of(right, left, !leftIsLarger);
    return Part.of(left, right, leftIsLarger).stream()
        .flatMap(
            a ->
                rightParts.stream()
                    .map(
                        b ->
                            new Implication(
                                origin,
                                test,
                                a.node(),
                                b.node(),
                                Sets.union(a.excused(), b.excused()))));
  }

  private Implication excusing(Collection<RexNode> more) {
    return new Implication(
        origin,
        test,
        left,
        right,
        ImmutableSet.<RexNode>builder().addAll(excused).addAll(more).build());
  }

  /** What can stand in for an operand of an inequality: always, or unless it is null. */
  private record Part(RexNode node, boolean unlessNull) {
    /** The parts of an operand that is compared with {@code other}. It comes first itself. */
    static List<Part> of(RexNode operand, RexNode other, boolean isLarger) {
      List<Part> parts = new ArrayList<>(List.of(new Part(operand, false)));
      if (new Operation.Called(isLarger ? "LEAST" : "GREATEST").equals(Operations.formOf(operand))
          && keepsOrder(operand, other)) {
        for (RexNode value : Operations.operandsOf(operand)) {
          if (comparesLike(value, operand)) {
            parts.addAll(of(value, other, isLarger));
          }
        }
      }
      RexNode usual = unlessNull(operand);
      if (usual != null && comparesLike(usual, operand)) {
        parts.add(new Part(usual, true));
      }
      return parts;
    }

    Set<RexNode> excused() {
      return unlessNull ? Set.of(node) : Set.of();
    }

    /** The {@code x} of {@code COALESCE(x, ...)} or {@code IFF(x IS NULL, ..., x)}. */
    private static @Nullable RexNode unlessNull(RexNode node) {
      Object form = Operations.formOf(node);
      if (form != Operation.Form.COALESCE && form != Operation.Form.CASE) {
        return null;
      }
      List<RexNode> operands = Operations.operandsOf(node);
      if (form == Operation.Form.COALESCE) {
        return operands.get(0);
      }
      RexNode otherwise = Iterables.getLast(operands);
      return operands.size() == 3 && nullsOf(operands.get(0)).contains(otherwise)
          ? otherwise
          : null;
    }

    /** The least of some texts is not the least of the numbers that they spell. */
    private static boolean keepsOrder(RexNode operand, RexNode other) {
      SqlType own = CalciteTypes.typeOf(operand);
      SqlType compared = Coercion.comparisonType(own, CalciteTypes.typeOf(other));
      return own.kind() == compared.kind()
          || (own.isNumeric() && compared.isNumeric())
          || (own.kind() == SqlType.Kind.DATE && compared.isTimestamp());
    }

    private static boolean comparesLike(RexNode part, RexNode whole) {
      SqlType from = CalciteTypes.typeOf(part);
      SqlType to = CalciteTypes.typeOf(whole);
      return from.kind() == to.kind() && !to.isSemiStructured() && Cast.of(from, to).keepsCells();
    }
  }
}
