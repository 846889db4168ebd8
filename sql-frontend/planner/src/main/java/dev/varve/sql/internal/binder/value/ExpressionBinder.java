package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundNode;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.OuterScope;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Conversion;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.IndirectColumn;
import dev.varve.sql.internal.syntax.query.IntervalLiteral;
import dev.varve.sql.internal.syntax.query.Lambda;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.syntax.query.TypeCast;
import dev.varve.sql.internal.syntax.query.Variable;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Resolves the expressions of one clause. */
public final class ExpressionBinder {
  private final Scope scope;
  private final FromColumns columns;
  private final Aliases aliases;
  private final boolean aliasesFirst;
  private final Map<String, BoundExpression> locals;
  private final Terms terms;

  public ExpressionBinder(Scope scope, FromColumns columns) {
    this(scope, columns, new Aliases.Resolved(ImmutableListMultimap.of()), false, Map.of());
  }

  private ExpressionBinder(
      Scope scope,
      FromColumns columns,
      Aliases aliases,
      boolean aliasesFirst,
      Map<String, BoundExpression> locals) {
    this.scope = scope;
    this.columns = columns;
    this.aliases = aliases;
    this.aliasesFirst = aliasesFirst;
    this.locals = locals;
    this.terms = new Terms(scope);
  }

  /** For expressions that read no column. */
  public static ExpressionBinder constants(Scope scope) {
    return new ExpressionBinder(scope, FromColumns.NONE);
  }

  /** A binder that also sees the select list's aliases. A column hides an alias. */
  public ExpressionBinder withAliases(Aliases selected) {
    return new ExpressionBinder(scope, columns, selected, false, locals);
  }

  /** A binder in which an alias hides a column, as in ORDER BY. */
  public ExpressionBinder preferringAliases() {
    return new ExpressionBinder(scope, columns, aliases, true, locals);
  }

  /**
   * A binder that also sees the parameters of a function or a lambda, which hide all other names.
   */
  ExpressionBinder withLocals(Map<String, BoundExpression> parameters) {
    Map<String, BoundExpression> all = new HashMap<>(locals);
    all.putAll(parameters);
    return new ExpressionBinder(scope, columns, aliases, aliasesFirst, all);
  }

  ExpressionBinder preferringColumns() {
    return withAliases(aliases);
  }

  public Scope scope() {
    return scope;
  }

  FromColumns columns() {
    return columns;
  }

  public Terms terms() {
    return terms;
  }

  /** The outer scope of a subquery in one of these expressions. */
  public OuterScope enclosure() {
    return new OuterScope(this::find, this::isLocal, terms);
  }

  public List<BoundExpression> resolveAll(List<SqlNode> nodes) {
    List<BoundExpression> resolved = new ArrayList<>(nodes.size());
    for (SqlNode node : nodes) {
      resolved.add(resolve(node));
    }
    return resolved;
  }

  /** The conditions that a clause joins by AND; none if it is absent. */
  public List<BoundExpression> conditions(@Nullable SqlNode clause) {
    List<BoundExpression> conditions = new ArrayList<>();
    for (SqlNode node : clause == null ? List.<SqlNode>of() : conjuncts(clause)) {
      conditions.add(terms.condition(resolve(node), node));
    }
    return conditions;
  }

  public static List<SqlNode> conjuncts(SqlNode clause) {
    return clause.getKind() == SqlKind.AND ? chain((SqlCall) clause) : List.of(clause);
  }

  /**
   * The conditions of a WHERE or an ON. A volatile one is made to read every table, so that it
   * stays above their joins and is evaluated once for each joined row.
   */
  public List<BoundExpression> rowConditions(@Nullable SqlNode clause, String name) {
    if (clause == null) {
      return List.of();
    }
    List<BoundExpression> conditions = conditions(clause);
    conditions.forEach(condition -> checkRowValue(condition, clause, name));
    conditions.replaceAll(
        condition ->
            condition.has(BoundExpression.Trait.VOLATILE)
                ? terms.disguise("PINNED", condition, columns.anchors(), clause)
                : condition);
    return conditions;
  }

  /** An expression that may not aggregate or use a window, since it stands in {@code clause}. */
  public BoundExpression rowValue(SqlNode node, String clause) {
    return checkRowValue(resolve(node), node, clause);
  }

  public BoundExpression checkRowValue(BoundExpression term, SqlNode at, String clause) {
    boolean isWindow = term.has(BoundExpression.Trait.WINDOW);
    if (!isWindow && !term.has(BoundExpression.Trait.AGGREGATE)) {
      return term;
    }
    String advice =
        Set.of("WHERE", "ON", "HAVING").contains(clause)
            ? "Filter on one with %s, or move it to a subquery"
                .formatted(isWindow ? "QUALIFY" : "HAVING")
            : "Move it into a subquery";
    throw scope.error(
        at,
        INVALID_QUERY.error(
            "%s function cannot stand in %s. %s.",
            isWindow ? "A window" : "An aggregate", clause, advice));
  }

  public BoundExpression resolve(SqlNode node) {
    if (node instanceof SqlIdentifier name) {
      return column(name);
    } else if (node instanceof SqlLiteral literal) {
      return terms.literal(scope.site(node).guard(() -> valueOf(literal)), node);
    } else if (node instanceof FunctionCall call) {
      return call(call);
    } else if (node instanceof BoundNode bound) {
      return bound.term();
    } else if (node instanceof TypeCast cast) {
      return cast(cast);
    } else if (node instanceof Variable variable) {
      SqlType type = scope.site(node).guard(() -> scope.catalog().variableType(variable.name()));
      return terms.constant(new Constant.Variable(variable.name(), type), node);
    } else if (node instanceof SqlDynamicParam parameter) {
      SqlType type =
          scope.site(node).guard(() -> scope.catalog().parameterType(parameter.getIndex()));
      return terms.constant(new Constant.Parameter(parameter.getIndex(), type), node);
    } else if (node instanceof IndirectColumn column) {
      return column(
          new SqlIdentifier(scope.nameOf(column.name()).parts(), node.getParserPosition()));
    } else if (node.isA(SqlKind.QUERY)) {
      return new Subqueries(this).scalar(node);
    } else if (node instanceof SqlCall call) {
      return syntax(call);
    }
    throw misplaced(node);
  }

  /**
   * Like {@link #resolve}, for a place where a literal can settle a type or a meaning, as a scale
   * or a date part does. A variable that could be one counts as the literal that it holds.
   */
  BoundExpression argument(SqlNode node) {
    BoundExpression term = resolve(node);
    SqlType.Kind kind = term.type().kind();
    return node instanceof Variable variable
            && (kind == SqlType.Kind.VARCHAR || kind == SqlType.Kind.NUMBER)
        ? terms.literal(scope.catalog().variable(variable.name()), node)
        : term;
  }

  private BoundExpression call(FunctionCall call) {
    if (Lambdas.NAMES.contains(call.name()) && call.qualifiedName().parts().size() == 1) {
      return new Lambdas(this, call).resolve();
    }
    UserCalls defined = UserCalls.find(call, this);
    return defined == null ? new Calls(this).resolve(call) : defined.value();
  }

  private static Value valueOf(SqlLiteral literal) {
    if (literal instanceof SqlNumericLiteral number) {
      BigDecimal value = number.getValueAs(BigDecimal.class);
      return Value.of(number.isExact() ? value : (Object) value.doubleValue());
    }
    return Value.of(
        literal instanceof SqlCharStringLiteral ? literal.toValue() : literal.getValue());
  }

  private BoundExpression column(SqlIdentifier name) {
    BoundExpression found = find(name);
    if (found != null) {
      return isLocal(name) ? found : found.at(name);
    }
    if (name.names.size() > 1 && Util.last(name.names).equals("NEXTVAL")) {
      QualifiedName sequence = new QualifiedName(name.names.subList(0, name.names.size() - 1));
      return terms.call(
          "NEXTVAL", List.of(terms.literal(Value.of(sequence.toString()), name)), name);
    }
    throw scope.error(
        name, columns.unknown(name.names, name.isSimple() ? aliases.names() : List.of()));
  }

  /** A column of this query or of one around it beats an alias, unless aliases come first. */
  private @Nullable BoundExpression find(SqlIdentifier name) {
    if (isLocal(name)) {
      BoundExpression own = locals.get(name.getSimple());
      return own == null ? requireNonNull(scope.enclosure()).find(name) : own;
    }
    BoundExpression found = aliasesFirst ? alias(name) : null;
    if (found == null) {
      try {
        found = columns.find(name.names);
      } catch (SqlError e) {
        throw scope.error(name, e);
      }
    }
    // A qualifier that names a table here does not reach further out.
    boolean shadowed = !name.isSimple() && columns.under(name.skipLast(1).names) != null;
    if (found == null && !shadowed && scope.enclosure() != null) {
      found = scope.enclosure().find(name);
    }
    return found == null ? alias(name) : found;
  }

  private boolean isLocal(SqlIdentifier name) {
    return (name.isSimple() && locals.containsKey(name.getSimple()))
        || (scope.enclosure() != null && scope.enclosure().isLocal(name));
  }

  private @Nullable BoundExpression alias(SqlIdentifier name) {
    try {
      return name.isSimple() ? aliases.find(name.getSimple()) : null;
    } catch (SqlError e) {
      throw scope.error(name, e);
    }
  }

  private BoundExpression cast(TypeCast cast) {
    BoundExpression value = resolve(cast.value());
    SqlType type =
        scope
            .site(cast)
            .guard(() -> SqlType.named(cast.type().name(), cast.type().arguments()))
            .collated(value.type().collation());
    return cast.isTry()
        ? terms.operation(
            List.of("TRY_CAST", type),
            List.of(value),
            cast,
            (operands, site) -> Conversion.tried(operands.get(0), type, site))
        : terms.cast(value, type, cast);
  }

  private BoundExpression syntax(SqlCall call) {
    List<SqlNode> operands = call.getOperandList();
    return switch (call.getKind()) {
      case AND -> terms.and(resolveAll(chain(call)), call);
      case OR -> terms.or(resolveAll(chain(call)), call);
      case NOT -> terms.not(resolve(operands.get(0)), call);
      case IS_NULL -> terms.isNull(resolve(operands.get(0)), call);
      case IS_NOT_NULL -> terms.not(terms.isNull(resolve(operands.get(0)), call), call);
      case EQUALS,
          NOT_EQUALS,
          LESS_THAN,
          LESS_THAN_OR_EQUAL,
          GREATER_THAN,
          GREATER_THAN_OR_EQUAL,
          IS_NOT_DISTINCT_FROM ->
          new ComparisonBinder(this).binary(call.getKind(), call);
      case IS_DISTINCT_FROM ->
          terms.not(new ComparisonBinder(this).binary(SqlKind.IS_NOT_DISTINCT_FROM, call), call);
      case BETWEEN -> new ComparisonBinder(this).between(call);
      case IN -> new ComparisonBinder(this).in(call);
      case NOT_IN -> terms.not(new ComparisonBinder(this).in(call), call);
      case SOME, ALL -> new ComparisonBinder(this).quantified(call);
      case EXISTS -> new Subqueries(this).exists(operands.get(0));
      case CASE -> new ComparisonBinder(this).choice((SqlCase) call);
      case OVER -> new WindowBinder(this).resolve(call.operand(0), call.operand(1));
      default -> throw misplaced(call);
    };
  }

  private SqlError misplaced(SqlNode node) {
    if (node instanceof IntervalLiteral) {
      return scope.error(
          node,
          NOT_SUPPORTED.error(
              "An INTERVAL as a value is not supported. Add it to a date or time, or use DATEADD."));
    }
    String problem;
    if (node instanceof Star) {
      problem = "A * cannot stand here.";
    } else if (node instanceof Lambda) {
      problem = "A lambda can only be the last argument of FILTER, TRANSFORM or REDUCE.";
    } else if (node.getKind() == SqlKind.ROW) {
      problem = "A list in parentheses can only be compared with another, or stand before IN.";
    } else {
      problem = node.getKind() + " cannot stand here.";
    }
    return scope.error(node, INVALID_QUERY.error("%s", problem));
  }

  /** The operands of a chain such as {@code a AND b AND c}, which may be too long to recurse on. */
  public static List<SqlNode> chain(SqlCall call) {
    List<SqlNode> operands = new ArrayList<>();
    Deque<SqlNode> pending = new ArrayDeque<>(List.of(call));
    while (!pending.isEmpty()) {
      SqlNode next = pending.pop();
      if (next instanceof SqlCall link && link.getOperator().equals(call.getOperator())) {
        Lists.reverse(link.getOperandList()).forEach(pending::push);
      } else {
        operands.add(next);
      }
    }
    return operands;
  }
}
