package dev.varve.sql.internal.dynamic.refresh;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import java.util.Collection;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** What the text of a stored query or expression shows of how it can be refreshed. */
final class QueryShape {
  private QueryShape() {}

  /** A node and all below it. */
  static Stream<SqlNode> nodes(SqlNode root) {
    return SyntaxTrees.nodes(root).stream();
  }

  /** The nodes of a query, and of the views among its sources. */
  static Stream<SqlNode> nodes(SqlNode query, Collection<SchemaObject<?>> sources) {
    Stream<SqlNode> views =
        sources.stream()
            .flatMap(source -> source.as(ViewDefinition.class).stream())
            .map(view -> view.definition().query().node());
    return Stream.concat(Stream.of(query), views).flatMap(QueryShape::nodes);
  }

  static boolean isOuter(SqlJoin join) {
    return join.getJoinType().generatesNullsOnLeft() || join.getJoinType().generatesNullsOnRight();
  }

  /** Whether the node is a call whose value depends on several rows. */
  static boolean summarizes(SqlNode node) {
    return node.getKind() == SqlKind.OVER
        || (node instanceof FunctionCall call && Functions.aggregate(call.name()).isPresent());
  }
}
