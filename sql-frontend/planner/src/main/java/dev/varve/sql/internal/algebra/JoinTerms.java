package dev.varve.sql.internal.algebra;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.join.JoinCondition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Takes a join's condition apart into what can be hashed, what can be searched, and the rest. */
final class JoinTerms {
  /** One input of a join. */
  interface Side {
    /** The node as an expression over this input alone, or null if it is not one. */
    @Nullable Expression compile(RexNode node);
  }

  /**
   * An inequality between the inputs.
   *
   * @param restated the term that need not be checked again if this is searched for
   */
  private record Candidate(
      JoinCondition.Bound bound, Set<RexNode> operands, @Nullable RexNode restated) {}

  private final ExpressionCompiler scalars;
  private final Side left;
  private final Side right;
  private final List<Comparison> equalities = new ArrayList<>();
  private final List<Candidate> candidates = new ArrayList<>();
  private final List<RexNode> rest = new ArrayList<>();

  /** {@code scalars} compiles over both inputs. */
  JoinTerms(ExpressionCompiler scalars, Side left, Side right) {
    this.scalars = scalars;
    this.left = left;
    this.right = right;
  }

  JoinCondition split(List<RexNode> terms) {
    for (RexNode term : terms) {
      rest.add(term);
      for (Implication implied : Implication.of(term)) {
        if (take(implied, term) && implied.restates(term)) {
          break;
        }
      }
    }
    List<Candidate> searched = chooseBounds();
    searched.forEach(candidate -> rest.remove(candidate.restated()));
    return new JoinCondition(
        equalities, searched.stream().map(Candidate::bound).toList(), scalars.compileAll(rest));
  }

  private boolean take(Implication implied, RexNode term) {
    Comparison comparison = across(implied, false);
    boolean flipped = comparison == null;
    Comparison key = flipped ? across(implied, true) : comparison;
    if (key == null) {
      return false;
    }
    RexNode restated = implied.restates(term) ? term : null;
    Set<RexNode> excused = implied.excused();
    if (key.test().isEquality() && excused.isEmpty()) {
      equalities.add(key);
      rest.remove(restated);
    } else if (key.test().isOrdering()) {
      JoinCondition.Bound bound =
          new JoinCondition.Bound(
              key,
              excused.contains(flipped ? implied.right() : implied.left()),
              excused.contains(flipped ? implied.left() : implied.right()));
      candidates.add(new Candidate(bound, Set.of(implied.left(), implied.right()), restated));
    }
    return true;
  }

  /** The comparison with the left input's operand first, if it has one for each input. */
  private @Nullable Comparison across(Implication implied, boolean flipped) {
    Expression first = (flipped ? right : left).compile(implied.left());
    Expression second = (flipped ? left : right).compile(implied.right());
    if (first == null || second == null) {
      return null;
    }
    Comparison built = (Comparison) scalars.build(implied.origin(), List.of(first, second));
    Comparison key = new Comparison(implied.test(), built.left(), built.right());
    return flipped ? key.mirrored() : key;
  }

  /** One bound from each direction, which together make a range. */
  private List<Candidate> chooseBounds() {
    List<Candidate> down = candidates.stream().filter(one -> one.bound().looksDown()).toList();
    List<Candidate> up = candidates.stream().filter(one -> !one.bound().looksDown()).toList();
    return Lists.cartesianProduct(down, up).stream()
        .max(Comparator.comparingInt(pair -> promise(pair.get(0), pair.get(1))))
        .orElse(candidates.stream().limit(1).toList());
  }

  /** Bounds on one value make a narrow range, and so, in a history, do bounds on time. */
  private static int promise(Candidate down, Candidate up) {
    return (Collections.disjoint(down.operands(), up.operands()) ? 0 : 1)
        + (isOnTime(down) && isOnTime(up) ? 2 : 0);
  }

  private static boolean isOnTime(Candidate candidate) {
    return candidate.bound().comparison().left().type().isTemporal();
  }
}
