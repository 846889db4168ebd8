package dev.varve.sql.internal.syntax.query;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** {@code source PIVOT (aggregate FOR key IN (value, ...) [DEFAULT ON NULL (fallback)])}. */
public final class Pivot extends DialectNode {
  /** A value of the key, and the name of the column that it becomes. */
  public record Heading(SqlNode value, String name) {}

  private final SqlNode source;
  private final FunctionCall aggregate;
  private final SqlIdentifier key;
  private final List<Heading> headings;
  private final @Nullable SqlNode fallback;

  public Pivot(
      SqlNode source,
      FunctionCall aggregate,
      SqlIdentifier key,
      List<Heading> headings,
      @Nullable SqlNode fallback,
      SqlParserPos position) {
    super(position);
    this.source = source;
    this.aggregate = aggregate;
    this.key = key;
    this.headings = List.copyOf(headings);
    this.fallback = fallback;
  }

  /** An item of FROM. */
  public SqlNode source() {
    return source;
  }

  /** A call whose one argument is a {@code SqlIdentifier}. */
  public FunctionCall aggregate() {
    return aggregate;
  }

  public SqlIdentifier key() {
    return key;
  }

  public List<Heading> headings() {
    return headings;
  }

  public @Nullable SqlNode fallback() {
    return fallback;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return Streams.concat(
            Stream.of(source, aggregate, key),
            headings.stream().map(Heading::value),
            Stream.ofNullable(fallback))
        .toList();
  }

  @Override
  String label() {
    return "PIVOT" + headings.stream().map(Heading::name).toList();
  }
}
