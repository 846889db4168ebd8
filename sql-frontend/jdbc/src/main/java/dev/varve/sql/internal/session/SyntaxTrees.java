package dev.varve.sql.internal.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Looks inside parsed queries and expressions. */
public final class SyntaxTrees {
  private SyntaxTrees() {}

  /** The node and all that are below it, outer ones first. */
  public static List<SqlNode> nodes(SqlNode root) {
    List<SqlNode> nodes = new ArrayList<>(List.of(root));
    for (int next = 0; next < nodes.size(); next++) {
      SqlNode node = nodes.get(next);
      if (node instanceof SqlCall call) {
        call.getOperandList().stream().filter(Objects::nonNull).forEach(nodes::add);
      } else if (node instanceof SqlNodeList list) {
        nodes.addAll(list);
      }
    }
    return nodes;
  }
}
