package dev.varve.sql.internal.statement.dml.insert;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The VALUES of an INSERT, in which each entry has a type of its own. */
interface ValuesList {
  int size();

  int width();

  Position position(int row, int column);

  /** The entries of a column, with null for DEFAULT. */
  @Nullable Value[] column(int column);

  /** The queries that work out the entries that are not plain. */
  List<Plan> plans();
}
