package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Collects the parts of a function call as the grammar meets them. */
final class CallBuilder {
  private final QualifiedName name;
  private final SqlParserPos at;
  private final List<SqlNode> arguments = new ArrayList<>();
  private final Map<String, SqlNode> named = new LinkedHashMap<>();
  private boolean distinct;
  private boolean fromLast;
  private FunctionCall.Nulls nulls = FunctionCall.Nulls.UNSPECIFIED;
  private List<SqlNode> withinGroup = List.of();

  CallBuilder(QualifiedName name, SqlParserPos at) {
    this.name = name;
    this.at = at;
  }

  void add(SqlNode argument) {
    if (!named.isEmpty()) {
      throw ErrorCode.SYNTAX_ERROR
          .error("An argument without a name cannot follow a named one.")
          .at(Positions.of(argument));
    }
    arguments.add(argument);
  }

  void add(Name parameter, SqlNode argument) {
    if (named.put(parameter.text(), argument) != null) {
      throw ErrorCode.SYNTAX_ERROR
          .error("The argument %s is given twice.", parameter.text())
          .at(parameter.position());
    }
  }

  void distinct() {
    distinct = true;
  }

  void fromLast() {
    fromLast = true;
  }

  void nulls(FunctionCall.Nulls treatment) {
    if (nulls != FunctionCall.Nulls.UNSPECIFIED) {
      throw ErrorCode.SYNTAX_ERROR
          .error("IGNORE NULLS or RESPECT NULLS is given twice.")
          .at(Positions.of(at));
    }
    nulls = treatment;
  }

  void withinGroup(List<SqlNode> keys) {
    withinGroup = List.copyOf(keys);
  }

  FunctionCall build() {
    return new FunctionCall(
        name,
        arguments,
        named,
        new FunctionCall.Modifiers(distinct, nulls, withinGroup, fromLast),
        at);
  }
}
