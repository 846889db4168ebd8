package dev.varve.sql.internal.physical;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.expression.Case;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.operator.join.JoinCondition;
import dev.varve.sql.internal.optimizer.Implication;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Takes a join's condition apart into what can be hashed, what can be searched, and the rest. */
final class JoinTerms {
  /**
   * An inequality between the inputs.
   *
   * @param restated the term that need not be checked again if this is searched for
   */
  private record Candidate(
      JoinCondition.Bound bound, Set<RexNode> operands, @Nullable RexNode restated) {}

  /** One input of the join: the range of the join's columns that are its own. */
  private final class Side {
    private final int from;
    private final int to;

    /** The terms so far that read this input alone. */
    private final List<RexNode> guards = new ArrayList<>();

    Side(int from, int to) {
      this.from = from;
      this.to = to;
    }

    boolean holds(RexNode node) {
      return Operations.readsOnly(node, from, to);
    }

    List<RexNode> columnsIn(List<RexNode> terms) {
      return terms.stream().flatMap(Operations::columnsIn).filter(this::holds).distinct().toList();
    }

    /**
     * A key is evaluated for every row before any pair is tested. So a computed one is null where
     * an earlier term fails, which may be there to keep the key from failing.
     */
    Expression guarded(Expression key) {
      if (guards.isEmpty() || key instanceof ColumnRef) {
        return key;
      }
      Expression passes =
          Junction.and(guards.stream().map(guard -> scalars.compile(guard, from)).toList());
      return new Case(
          List.of(passes), List.of(key), new Constant.Literal(new Value(key.type(), null)));
    }
  }

  private final ExpressionCompiler scalars;
  private final Side left;
  private final Side right;
  private final List<Comparison> equalities = new ArrayList<>();
  private final List<Candidate> candidates = new ArrayList<>();
  private final Set<RexNode> rest = new LinkedHashSet<>();

  private JoinTerms(List<RexNode> terms, int leftWidth, ExpressionCompiler scalars) {
    this.scalars = scalars;
    this.left = new Side(0, leftWidth);
    this.right = new Side(leftWidth, Integer.MAX_VALUE);
    terms.forEach(this::add);
  }

  /** The AND of terms over the columns of both inputs, which {@code scalars} compiles. */
  static JoinCondition split(List<RexNode> terms, int leftWidth, ExpressionCompiler scalars) {
    JoinTerms all = new JoinTerms(terms, leftWidth, scalars);
    List<JoinCondition> alternatives = all.alternatives(terms);
    List<Candidate> searched = alternatives.isEmpty() ? all.chooseBounds() : List.of();
    searched.forEach(candidate -> all.rest.remove(candidate.restated()));
    return new JoinCondition(
        all.equalities,
        boundsOf(searched),
        alternatives,
        scalars.compileAll(List.copyOf(all.rest)),
        scalars.compileAll(all.left.columnsIn(terms)));
  }

  private static List<JoinCondition.Bound> boundsOf(List<Candidate> searched) {
    return searched.stream().map(Candidate::bound).toList();
  }

  /** The keys of each branch of the first OR whose branches all add a key; otherwise none. */
  private List<JoinCondition> alternatives(List<RexNode> terms) {
    for (RexNode term : rest) {
      if (Operations.formOf(term) != Junction.Connective.OR || Operations.isVolatile(term)) {
        continue;
      }
      List<JoinCondition> branches = new ArrayList<>();
      List<RexNode> operands = Operations.operandsOf(term);
      for (RexNode operand : operands) {
        List<RexNode> own = RelOptUtil.conjunctions(operand);
        if (new JoinTerms(own, left.to, scalars).equalities.isEmpty()) {
          break;
        }
        List<RexNode> both = Stream.concat(terms.stream(), own.stream()).toList();
        JoinTerms branch = new JoinTerms(both, left.to, scalars);
        branches.add(
            JoinCondition.ofKeys(branch.equalities, boundsOf(branch.chooseBounds()), List.of()));
      }
      boolean alreadyKeyed = !new JoinTerms(List.of(term), left.to, scalars).equalities.isEmpty();
      if (branches.size() == operands.size() && !alreadyKeyed) {
        return branches;
      }
    }
    return List.of();
  }

  private void add(RexNode term) {
    rest.add(term);
    for (Side side : List.of(left, right)) {
      if (side.holds(term) && !Operations.isVolatile(term)) {
        side.guards.add(term);
        return;
      }
    }
    for (Implication implied : Implication.of(term)) {
      if (take(implied, term) && implied.restates(term)) {
        break;
      }
    }
  }

  private boolean take(Implication implied, RexNode term) {
    boolean flipped = right.holds(implied.left());
    Comparison key = flipped ? across(implied, right, left) : across(implied, left, right);
    if (key == null) {
      return false;
    }
    RexNode restated = implied.restates(term) ? term : null;
    Set<RexNode> excused = implied.excused();
    if (key.test().isEquality() && excused.isEmpty()) {
      equalities.add(flipped ? key.mirrored() : key);
      rest.remove(restated);
    } else if (key.test().isOrdering()) {
      JoinCondition.Bound bound =
          new JoinCondition.Bound(
              key, excused.contains(implied.left()), excused.contains(implied.right()));
      candidates.add(
          new Candidate(
              flipped ? bound.mirrored() : bound,
              Set.of(implied.left(), implied.right()),
              restated));
    }
    return true;
  }

  /** The comparison, if its operands read the two given inputs in that order. */
  private @Nullable Comparison across(Implication implied, Side first, Side second) {
    if (!first.holds(implied.left()) || !second.holds(implied.right())) {
      return null;
    }
    List<Expression> operands =
        List.of(
            scalars.compile(implied.left(), first.from),
            scalars.compile(implied.right(), second.from));
    Comparison built = (Comparison) scalars.build(implied.origin(), operands);
    return new Comparison(
        implied.test(), first.guarded(built.left()), second.guarded(built.right()));
  }

  /** One bound from each direction, which together make a range. */
  private List<Candidate> chooseBounds() {
    List<Candidate> down = candidates.stream().filter(one -> one.bound().looksDown()).toList();
    List<Candidate> up = candidates.stream().filter(one -> !one.bound().looksDown()).toList();
    return Lists.cartesianProduct(down, up).stream()
        .max(Comparator.comparingInt(pair -> promise(pair.get(0), pair.get(1))))
        .orElse(candidates.stream().limit(1).toList());
  }

  /** How narrow a range is likely to be. Bounds on one value are, and so are bounds on time. */
  private static int promise(Candidate down, Candidate up) {
    return (Collections.disjoint(down.operands(), up.operands()) ? 0 : 1)
        + (isOnTime(down) && isOnTime(up) ? 2 : 0);
  }

  private static boolean isOnTime(Candidate candidate) {
    return candidate.bound().comparison().left().type().isTemporal();
  }
}
