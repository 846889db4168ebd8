package dev.varve.sql.internal.command.schedule.refresh;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Walks the nodes of a stored query or expression. */
final class SyntaxTree {
  private SyntaxTree() {}

  /** A node and all below it. */
  static Stream<SqlNode> nodes(SqlNode root) {
    return Streams.stream(Traverser.forTree(SyntaxTree::children).depthFirstPreOrder(root));
  }

  /** The nodes of a query, and of the views among its sources. */
  static Stream<SqlNode> nodes(SqlNode query, Collection<SchemaObject<?>> sources) {
    Stream<SqlNode> views =
        sources.stream()
            .flatMap(source -> source.as(ViewDefinition.class).stream())
            .map(view -> view.definition().query().node());
    return Stream.concat(Stream.of(query), views).flatMap(SyntaxTree::nodes);
  }

  static boolean isOuter(SqlJoin join) {
    return join.getJoinType().generatesNullsOnLeft() || join.getJoinType().generatesNullsOnRight();
  }

  static List<SqlNode> children(SqlNode node) {
    List<? extends @Nullable SqlNode> all =
        node instanceof SqlCall call
            ? call.getOperandList()
            : node instanceof SqlNodeList list ? list : List.of();
    List<SqlNode> present = new ArrayList<>(all.size());
    for (SqlNode child : all) {
      if (child != null) {
        present.add(child);
      }
    }
    return present;
  }

  /** Whether the node is a call whose value depends on several rows. */
  static boolean summarizes(SqlNode node) {
    return node.getKind() == SqlKind.OVER
        || (node instanceof FunctionCall call && Functions.aggregate(call.name()).isPresent());
  }
}
