package dev.varve.sql.internal.syntax.query;

import com.google.common.collect.Streams;
import dev.varve.sql.internal.syntax.Name;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** {@code source PIVOT (aggregate FOR key IN (value, ...) [DEFAULT ON NULL (fallback)])}. */
public final class Pivot extends DialectNode {
  /** A value of the key, and the name of the column that it becomes. */
  public record Heading(SqlNode value, String name) {
    /** The aggregate's alias is a suffix, which goes inside the quotes of a text. */
    public static Heading of(SqlNode value, String name, @Nullable Name suffix) {
      if (suffix == null) {
        return new Heading(value, name);
      }
      int end = name.length() - (name.endsWith("'") ? 1 : 0);
      return new Heading(value, name.substring(0, end) + "_" + suffix.text() + name.substring(end));
    }
  }

  private final SqlNode source;
  private final FunctionCall aggregate;
  private final SqlIdentifier key;
  private final List<Heading> headings;
  private final @Nullable SqlNode values;
  private final @Nullable Name suffix;
  private final @Nullable SqlNode fallback;

  public Pivot(
      SqlNode source,
      FunctionCall aggregate,
      SqlIdentifier key,
      List<Heading> headings,
      @Nullable SqlNode values,
      @Nullable Name suffix,
      @Nullable SqlNode fallback,
      SqlParserPos position) {
    super(position);
    this.source = source;
    this.aggregate = aggregate;
    this.key = key;
    this.headings = List.copyOf(headings);
    this.values = values;
    this.suffix = suffix;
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

  /** For ANY or a subquery, in place of headings: the query that gives their values. */
  public @Nullable SqlNode values() {
    return values;
  }

  /** The alias of the aggregate. */
  public @Nullable Name suffix() {
    return suffix;
  }

  public Pivot withHeadings(List<Heading> found) {
    return new Pivot(source, aggregate, key, found, null, suffix, fallback, getParserPosition());
  }

  public @Nullable SqlNode fallback() {
    return fallback;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return Streams.concat(
            Stream.of(source, aggregate, key),
            headings.stream().map(Heading::value),
            Stream.ofNullable(values),
            Stream.ofNullable(fallback))
        .toList();
  }

  @Override
  String label() {
    return "PIVOT" + headings.stream().map(Heading::name).toList();
  }
}
