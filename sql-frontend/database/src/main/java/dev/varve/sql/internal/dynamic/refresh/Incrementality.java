package dev.varve.sql.internal.dynamic.refresh;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.query.Unpivot;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/**
 * Finds what keeps Snowflake from refreshing a query incrementally. Varve could refresh any query;
 * it asks so that a definition, or a stream on it, that Snowflake would refuse fails here too.
 */
public final class Incrementality {
  private static final ImmutableSet<String> CLOCK =
      ImmutableSet.of(
          "CURRENT_DATE",
          "CURRENT_TIME",
          "CURRENT_TIMESTAMP",
          "GETDATE",
          "LOCALTIME",
          "LOCALTIMESTAMP",
          "SYSDATE",
          "SYSTIMESTAMP");

  private static final ImmutableSet<String> UNREPEATABLE =
      ImmutableSet.of(
          "ANY_VALUE",
          "CURRENT_ACCOUNT",
          "CURRENT_REGION",
          "CURRENT_ROLE",
          "CURRENT_SESSION",
          "CURRENT_USER",
          "CURRENT_WAREHOUSE",
          "LAST_QUERY_ID",
          "RANDOM");

  private static final ImmutableSet<SqlKind> INEQUALITIES =
      Sets.immutableEnumSet(
          SqlKind.BETWEEN,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL,
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.NOT_EQUALS);

  private Incrementality() {}

  /** The first obstacle in a query or in the views among its sources, as a noun phrase. */
  public static Optional<String> obstacle(
      SqlNode query, Plan plan, Collection<SchemaObject<?>> sources) {
    return QueryShape.nodes(query, sources)
        .map(Incrementality::obstacle)
        .filter(Objects::nonNull)
        .findFirst()
        .or(
            () ->
                plan.volatility() == Volatility.VOLATILE
                    ? Optional.of("a sequence or a random function")
                    : Optional.empty());
  }

  private static @Nullable String obstacle(SqlNode node) {
    if (node instanceof FunctionCall call) {
      return UNREPEATABLE.contains(call.name()) ? call.name() : null;
    } else if (node instanceof SqlSelect select) {
      return obstacle(select);
    } else if (node instanceof SqlJoin join) {
      return obstacle(join);
    } else if (node instanceof Unpivot) {
      return "UNPIVOT";
    } else if (node instanceof SqlOrderBy ordered) {
      return ordered.fetch != null || ordered.offset != null ? "LIMIT" : null;
    } else if (node instanceof SqlWithItem cte) {
      return cte.query.getKind() == SqlKind.UNION && reads(cte.query, cte.name.getSimple())
          ? "a recursive CTE"
          : null;
    }
    return switch (node.getKind()) {
      case EXCEPT, INTERSECT, ROLLUP, CUBE, GROUPING_SETS ->
          node.getKind().name().replace('_', ' ');
      case LATERAL -> "a LATERAL subquery";
      default -> null;
    };
  }

  private static @Nullable String obstacle(SqlSelect select) {
    Optional<String> clock =
        Stream.of(select.getSelectList(), select.getGroup())
            .filter(Objects::nonNull)
            .flatMap(QueryShape::nodes)
            .map(node -> node instanceof FunctionCall call ? call.name() : "")
            .filter(CLOCK::contains)
            .findFirst();
    if (clock.isPresent()) {
      return clock.get() + " outside WHERE, HAVING and QUALIFY";
    }
    return SyntaxTrees.children(select).stream()
            .filter(clause -> clause != select.getFrom())
            .anyMatch(Incrementality::hasQuery)
        ? "a subquery outside FROM"
        : null;
  }

  private static @Nullable String obstacle(SqlJoin join) {
    SqlNode condition = join.getCondition();
    if (join instanceof SqlAsofJoin) {
      return "ASOF JOIN";
    } else if (condition == null) {
      return null;
    } else if (hasQuery(condition)) {
      return "a subquery outside FROM";
    }
    return QueryShape.isOuter(join)
            && QueryShape.nodes(condition).anyMatch(node -> node.isA(INEQUALITIES))
        ? "an outer join on an inequality"
        : null;
  }

  private static boolean hasQuery(SqlNode expression) {
    return QueryShape.nodes(expression).anyMatch(SqlSelect.class::isInstance);
  }

  private static boolean reads(SqlNode query, String table) {
    return QueryShape.nodes(query)
        .anyMatch(
            node ->
                node instanceof TableReference reference
                    && reference.name() instanceof ObjectName.Written written
                    && written.name().equals(QualifiedName.of(table)));
  }
}
