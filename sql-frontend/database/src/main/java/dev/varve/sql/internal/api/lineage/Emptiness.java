package dev.varve.sql.internal.api.lineage;

import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.MergeClause;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a statement adds no row while some tables are empty, whatever the others hold. Each
 * answer is false where there is no proof.
 */
public final class Emptiness {
  private static final Set<SqlKind> NEVER_TRUE_OF_NULL =
      Set.of(
          SqlKind.EQUALS,
          SqlKind.NOT_EQUALS,
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL,
          SqlKind.IS_NOT_NULL);

  private final Predicate<QualifiedName> isEmpty;

  /** The test gets the names of tables as they are written. */
  public Emptiness(Predicate<QualifiedName> isEmpty) {
    this.isEmpty = isEmpty;
  }

  public boolean addsNothing(Outline outline) {
    Statement statement = outline.statement;
    if (statement instanceof Dml.Merge merge) {
      return merge.clauses().stream().allMatch(MergeClause::matched) || hasNoRow(merge.source());
    } else if (statement instanceof Ddl.CreateTable create) {
      return hasNoRow(create.query());
    } else if (statement instanceof Ddl.CreateView create) {
      return hasNoRow(create.query().node());
    }
    return statement instanceof Dml.Insert insert && hasNoRow(insert.query());
  }

  /** Of a query or an item of FROM. */
  private boolean hasNoRow(@Nullable SqlNode node) {
    if (node instanceof TableReference table) {
      return table.name() instanceof ObjectName.Written written && isEmpty.test(written.name());
    } else if (node instanceof SqlSelect select) {
      return !mayAggregate(select)
          && (hasNoRow(select.getFrom()) || isNeverTrue(select.getWhere(), select.getFrom()));
    } else if (node instanceof SqlJoin join) {
      return switch (join.getJoinType()) {
        case INNER, CROSS, COMMA -> hasNoRow(join.getLeft()) || hasNoRow(join.getRight());
        case LEFT -> hasNoRow(join.getLeft());
        case RIGHT -> hasNoRow(join.getRight());
        default -> hasNoRow(join.getLeft()) && hasNoRow(join.getRight());
      };
    } else if (node instanceof SqlWith with) {
      Emptiness scope = this;
      for (SqlNode item : with.withList) {
        scope = scope.defining((SqlWithItem) item);
      }
      return scope.hasNoRow(with.body);
    } else if (node instanceof SqlOrderBy ordered) {
      return hasNoRow(ordered.query);
    }
    return node != null
        && switch (node.getKind()) {
          case AS, EXCEPT -> hasNoRow(SyntaxTrees.children(node).get(0));
          case UNION -> SyntaxTrees.children(node).stream().allMatch(this::hasNoRow);
          default -> false;
        };
  }

  private Emptiness defining(SqlWithItem item) {
    QualifiedName name = QualifiedName.of(item.name.getSimple());
    boolean hasNoRow = hasNoRow(item.query);
    return new Emptiness(one -> one.equals(name) ? hasNoRow : isEmpty.test(one));
  }

  /** An aggregate or a ROLLUP makes a row of none. */
  private static boolean mayAggregate(SqlSelect select) {
    return select.getGroup() != null
        || select.getHaving() != null
        || callsAggregate(select.getSelectList());
  }

  private static boolean callsAggregate(SqlNode node) {
    return (node instanceof FunctionCall call && Functions.aggregate(call.name()).isPresent())
        || (!node.isA(SqlKind.QUERY)
            && SyntaxTrees.children(node).stream()
                .flatMap(one -> withoutWindow(one).stream())
                .anyMatch(Emptiness::callsAggregate));
  }

  /** The function of a window is no aggregate, but its arguments may hold one. */
  private static List<SqlNode> withoutWindow(SqlNode node) {
    return node.getKind() == SqlKind.OVER
        ? SyntaxTrees.children(node).stream()
            .flatMap(one -> SyntaxTrees.children(one).stream())
            .toList()
        : List.of(node);
  }

  private boolean isNeverTrue(@Nullable SqlNode condition, @Nullable SqlNode from) {
    if (condition == null) {
      return false;
    }
    List<SqlNode> operands = SyntaxTrees.children(condition);
    return switch (condition.getKind()) {
      case AND -> operands.stream().anyMatch(one -> isNeverTrue(one, from));
      case OR -> operands.stream().allMatch(one -> isNeverTrue(one, from));
      case EXISTS -> hasNoRow(operands.get(0));
      case IN -> hasNoRow(operands.get(1));
      default ->
          NEVER_TRUE_OF_NULL.contains(condition.getKind())
              && operands.stream().anyMatch(one -> isAlwaysNull(one, from));
    };
  }

  /** Whether it is a column of a joined table that has no row. */
  private boolean isAlwaysNull(SqlNode value, @Nullable SqlNode from) {
    if (from instanceof SqlJoin join) {
      return isAlwaysNull(value, join.getLeft()) || isAlwaysNull(value, join.getRight());
    }
    return value instanceof SqlIdentifier column
        && column.names.size() == 2
        && from != null
        && column.names.get(0).equals(nameOf(from))
        && hasNoRow(from);
  }

  private static @Nullable String nameOf(SqlNode item) {
    if (item instanceof TableReference table && table.name() instanceof ObjectName.Written name) {
      return name.name().last();
    }
    return item.getKind() == SqlKind.AS
            && SyntaxTrees.children(item).get(1) instanceof SqlIdentifier alias
        ? Origins.last(alias)
        : null;
  }
}
