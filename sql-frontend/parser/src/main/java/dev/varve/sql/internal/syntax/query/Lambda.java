package dev.varve.sql.internal.syntax.query;

import dev.varve.sql.internal.syntax.TypeName;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** {@code parameter -> body} or {@code (parameter, ...) -> body}, as an argument of a call. */
public final class Lambda extends DialectNode {
  /** {@code name [type]}. */
  public record Parameter(String name, @Nullable TypeName type) {}

  private final List<Parameter> parameters;
  private final SqlNode body;

  public Lambda(List<Parameter> parameters, SqlNode body, SqlParserPos position) {
    super(position);
    this.parameters = List.copyOf(parameters);
    this.body = body;
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  public SqlNode body() {
    return body;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of(body);
  }

  @Override
  String label() {
    return "LAMBDA" + parameters;
  }
}
