package dev.varve.sql.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Looks inside parsed queries and expressions. */
public final class SyntaxTrees {
  private SyntaxTrees() {}

  /** The node and all that are below it, outer ones first. */
  public static List<SqlNode> nodes(SqlNode root) {
    List<SqlNode> nodes = new ArrayList<>(List.of(root));
    for (int next = 0; next < nodes.size(); next++) {
      nodes.addAll(children(nodes.get(next)));
    }
    return nodes;
  }

  /** The nodes just below one. */
  public static List<SqlNode> children(SqlNode node) {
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
}
