package dev.varve.sql.internal.binder.scope;

import com.google.common.collect.Sets;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.Argument;
import dev.varve.sql.internal.logical.CalciteTypes;
import dev.varve.sql.internal.logical.Dependencies;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;

/**
 * An expression whose names and types are settled.
 *
 * @param node the expression in the logical plan, over the columns of FROM
 * @param expression the same in compiled form. It is never run: it gives the type and the default
 *     name, and shows a function which arguments are literals.
 * @param depth the levels of its tree
 */
public record BoundExpression(RexNode node, Expression expression, Set<Trait> traits, int depth) {
  /** Something that an expression contains at any depth. */
  public enum Trait {
    COLUMN,
    /** A column of an enclosing query. */
    OUTER,
    AGGREGATE,
    WINDOW,
    VOLATILE,
    /** A volatile item of the select list, whose value only the select list has. */
    DRAWN
  }

  /** A column as it is written at one place, for the error if it is not grouped. */
  public static final class WrittenColumn extends RexInputRef {
    public final String writtenName;
    public final SqlNode use;

    WrittenColumn(RexInputRef column, String writtenName, SqlNode use) {
      super(column.getIndex(), column.getType());
      this.writtenName = writtenName;
      this.use = use;
    }
  }

  public static BoundExpression column(int index, Field field) {
    return new BoundExpression(
        new RexInputRef(index, CalciteTypes.of(field.type())),
        new ColumnRef(index, field.name(), field.type()),
        Set.of(Trait.COLUMN),
        1);
  }

  /** A call, which has the traits of its operands and its own. */
  public static BoundExpression call(
      Operation operation, Expression expression, List<BoundExpression> operands) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    int depth = 0;
    for (BoundExpression operand : operands) {
      traits.addAll(operand.traits);
      depth = Math.max(depth, operand.depth);
    }
    Dependencies own = Dependencies.of(operation);
    if (!own.repeatable()) {
      traits.add(Trait.VOLATILE);
    }
    if (!own.correlations().isEmpty()) {
      traits.add(Trait.OUTER);
    }
    return new BoundExpression(
        Operations.call(operation, nodes(operands)), expression, traits, depth + 1);
  }

  /**
   * Stands for the result of an aggregate, a window or a subquery, which has no compiled form yet.
   */
  public static Expression placeholder(String name, SqlType type) {
    return new ColumnRef(-1, name, type);
  }

  public static List<RexNode> nodes(List<BoundExpression> terms) {
    return terms.stream().map(BoundExpression::node).toList();
  }

  public static List<Expression> expressions(List<BoundExpression> terms) {
    return terms.stream().map(BoundExpression::expression).toList();
  }

  public SqlType type() {
    return expression.type();
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public BoundExpression with(Trait trait) {
    return new BoundExpression(node, expression, Sets.union(traits, Set.of(trait)), depth);
  }

  /** The same expression with another default name. */
  public BoundExpression shownAs(String name) {
    return new BoundExpression(
        node, Constant.folded(placeholder(name, type()), List.of(expression)), traits, depth);
  }

  /** The same column, as named at the given place. */
  public BoundExpression at(SqlNode use) {
    return node instanceof RexInputRef column
        ? new BoundExpression(
            new WrittenColumn(column, expression.toString(), use), expression, traits, depth)
        : this;
  }

  /** The same expression with its column numbers shifted by an offset. */
  BoundExpression shifted(int offset) {
    return new BoundExpression(
        Operations.moveColumns(node, index -> index + offset), expression, traits, depth);
  }

  /** What a function may know of it when it is bound. */
  public Argument asArgument() {
    return expression.asArgument();
  }
}
