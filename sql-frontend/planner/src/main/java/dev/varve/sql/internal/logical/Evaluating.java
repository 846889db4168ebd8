package dev.varve.sql.internal.logical;

import java.util.List;
import org.apache.calcite.rex.RexNode;

/** A node of Varve's own that evaluates expressions. */
interface Evaluating {
  List<RexNode> expressions();
}
