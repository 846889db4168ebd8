package dev.varve.sql.internal.syntax.query;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** {@code source SAMPLE [method] (size [ROWS]) [SEED (seed)]}. Every method draws single rows. */
public final class TableSample extends DialectNode {
  private final SqlNode source;
  private final SqlNode size;
  private final boolean countsRows;
  private final @Nullable SqlNode seed;

  public TableSample(
      SqlNode source,
      SqlNode size,
      boolean countsRows,
      @Nullable SqlNode seed,
      SqlParserPos position) {
    super(position);
    this.source = source;
    this.size = size;
    this.countsRows = countsRows;
    this.seed = seed;
  }

  /** An item of FROM, with its alias. */
  public SqlNode source() {
    return source;
  }

  public SqlNode size() {
    return size;
  }

  /** Whether the size is a number of rows, as opposed to a percentage. */
  public boolean countsRows() {
    return countsRows;
  }

  public @Nullable SqlNode seed() {
    return seed;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return seed == null ? List.of(source, size) : List.of(source, size, seed);
  }

  @Override
  String label() {
    return countsRows ? "SAMPLE ROWS" : "SAMPLE";
  }
}
