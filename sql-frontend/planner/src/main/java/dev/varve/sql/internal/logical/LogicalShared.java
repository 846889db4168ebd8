package dev.varve.sql.internal.logical;

import org.apache.calcite.rel.RelNode;

/**
 * A result that is worked out once however often it is read, such as a CTE or a view. Every reader
 * holds the same node. The definition is not an input, so no rule moves a reader's filter into it,
 * and no walk of the tree visits it twice unless it chooses to.
 */
public final class LogicalShared extends LogicalSource {
  public final String name;
  public final RelNode definition;
  private final Dependencies dependencies;

  public LogicalShared(String name, RelNode definition) {
    super(definition.getCluster(), definition.getRowType());
    this.name = name;
    this.definition = definition;
    this.dependencies = Dependencies.of(definition);
  }

  Dependencies dependencies() {
    return dependencies;
  }
}
