package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.TypeName;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.IndirectColumn;
import dev.varve.sql.internal.syntax.query.IntervalLiteral;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.query.TypeCast;
import dev.varve.sql.internal.syntax.query.Variable;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.syntax.statement.TableElements;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Prints statements and nodes in prefix form, without positions and without absent parts. */
final class Trees {
  private Trees() {}

  static String print(Object value) {
    if (value == null || value instanceof Position) {
      return "";
    } else if (value instanceof SqlNode node) {
      return node(node);
    } else if (value instanceof Name name) {
      return name.text();
    } else if (value instanceof ObjectName.Written written) {
      return written.name().toString();
    } else if (value instanceof Option option) {
      return option.name() + "=" + print(option.value());
    } else if (value instanceof Options options) {
      return print(options.list());
    } else if (value instanceof Fragment fragment) {
      return "`" + fragment.text() + "`";
    } else if (value instanceof List<?> list) {
      return list.isEmpty() ? "" : "[" + join(list.stream()) + "]";
    } else if (value instanceof Record record
        && !(value instanceof QualifiedName || value instanceof TypeName)) {
      String parts =
          join(
              Stream.of(record.getClass().getRecordComponents())
                  .map(part -> component(record, part)));
      return (parts.isEmpty() && value instanceof TableElements)
          ? ""
          : record.getClass().getSimpleName() + "(" + parts + ")";
    }
    return value.toString();
  }

  private static Object component(Record record, RecordComponent component) {
    try {
      Object value = component.getAccessor().invoke(record);
      if (value instanceof Boolean flag) {
        return flag ? component.getName() : null;
      }
      return (value == CreateMode.CREATE || value == Persistence.PERMANENT) ? null : value;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String node(SqlNode node) {
    if (node instanceof SqlNodeList list) {
      return print(list.getList());
    } else if (node instanceof SqlCharStringLiteral text) {
      return "'" + text.getValueAs(String.class) + "'";
    } else if (node instanceof SqlLiteral literal) {
      return literal.getValue() == null ? "NULL" : literal.getValue().toString();
    } else if (node instanceof SqlIdentifier name) {
      return String.join(".", name.names);
    } else if (node instanceof SqlDynamicParam parameter) {
      return "?" + parameter.getIndex();
    } else if (node instanceof SqlJoin join) {
      SqlNode match = join instanceof SqlAsofJoin asOf ? asOf.getMatchCondition() : null;
      return call(
          (join.isNatural() ? "NATURAL " : "") + join.getJoinType(),
          join.getLeft(),
          join.getRight(),
          match,
          join.getCondition());
    } else if (node instanceof FunctionCall call) {
      Object modifiers =
          call.modifiers().equals(FunctionCall.Modifiers.NONE) ? null : call.modifiers();
      Stream<String> named =
          call.namedArguments().entrySet().stream()
              .map(e -> e.getKey() + "=>" + print(e.getValue()));
      return call(
          String.join(".", call.qualifiedName().parts()),
          join(call.arguments().stream()),
          join(named),
          modifiers);
    } else if (node instanceof TypeCast cast) {
      return call(cast.isTry() ? "TRY_CAST" : "CAST", cast.value(), cast.type());
    } else if (node instanceof TableReference table) {
      return join(Stream.of(table.name(), table.changes(), table.at(), table.end(), table.asOf()));
    } else if (node instanceof Star star) {
      return star.isBare()
          ? "*"
          : call(
              "*",
              star.qualifier(),
              star.ilike(),
              star.excluded(),
              star.replaced(),
              star.renamed());
    } else if (node instanceof Variable variable) {
      return "$" + variable.name();
    } else if (node instanceof IntervalLiteral interval) {
      return call(
          "INTERVAL",
          interval.text() instanceof SqlLiteral text ? text.toValue() : interval.text());
    } else if (node instanceof IndirectColumn column) {
      return print(column.name());
    }
    SqlCall call = (SqlCall) node;
    if (call.getKind() == SqlKind.AS
        && call.operand(1).getParserPosition().equals(call.getParserPosition())) {
      return node(call.operand(0)); // A title that the parser gave, not an alias.
    }
    String name =
        call.getKind() == SqlKind.OTHER
            ? call.getClass().getSimpleName()
            : call.getOperator().getName();
    return call(name, call.getOperandList().toArray());
  }

  private static String call(String name, Object... operands) {
    return name + "(" + join(Stream.of(operands)) + ")";
  }

  private static String join(Stream<?> parts) {
    return parts.map(Trees::print).filter(text -> !text.isEmpty()).collect(Collectors.joining(" "));
  }
}
