package dev.varve.sql.internal.syntax.query;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code source UNPIVOT [INCLUDE NULLS] (valueColumn FOR nameColumn IN (column, ...))}. */
public final class Unpivot extends DialectNode {
  /** A column of the source, and what its rows have in the name column. */
  public record Entry(SqlIdentifier column, String name) {}

  private final SqlNode source;
  private final boolean includesNulls;
  private final String valueColumn;
  private final String nameColumn;
  private final List<Entry> entries;

  public Unpivot(
      SqlNode source,
      boolean includesNulls,
      String valueColumn,
      String nameColumn,
      List<Entry> entries,
      SqlParserPos position) {
    super(position);
    this.source = source;
    this.includesNulls = includesNulls;
    this.valueColumn = valueColumn;
    this.nameColumn = nameColumn;
    this.entries = List.copyOf(entries);
  }

  /** An item of FROM. */
  public SqlNode source() {
    return source;
  }

  public boolean includesNulls() {
    return includesNulls;
  }

  public String valueColumn() {
    return valueColumn;
  }

  public String nameColumn() {
    return nameColumn;
  }

  public List<Entry> entries() {
    return entries;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return Stream.concat(Stream.of(source), entries.stream().map(Entry::column)).toList();
  }

  @Override
  String label() {
    return "UNPIVOT"
        + (includesNulls ? " INCLUDE NULLS" : "")
        + List.of(valueColumn, nameColumn, entries.stream().map(Entry::name).toList());
  }
}
