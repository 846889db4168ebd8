package dev.varve.sql.internal.binder.scope;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;

/**
 * A function that CREATE FUNCTION defined. It refers to no session, as plans that are cached keep
 * it.
 *
 * @param defaults for the last so many parameters
 * @param results the columns of its table, or its one value
 */
public record UserFunction(
    QualifiedName name,
    List<Field> parameters,
    List<SqlNode> defaults,
    boolean returnsTable,
    List<Field> results,
    Body body) {

  /** The functions of one name. Two are equal only if each call means the same for both. */
  public interface Overloads {
    /** The one that takes such arguments. Throws if there is none. */
    UserFunction choose(List<SqlType> positional, Map<String, SqlType> named);
  }

  /** What it computes. */
  public sealed interface Body {}

  /** An expression or a query, which is bound in place of each call. */
  public record Inlined(SqlNode node) implements Body {}

  /** Code in another language. */
  public non-sealed interface Foreign extends Body {
    Volatility volatility();

    /** The result for each row of arguments. */
    Column evaluate(RowBatch arguments, Environment statement);
  }

  /** The schema in which the names of its body are resolved. */
  public QualifiedName home() {
    return new QualifiedName(name.parts().subList(0, 2));
  }

  /** What tells it from every other function. */
  public String signature() {
    return parameters.stream()
        .map(parameter -> parameter.type().kind().toString())
        .collect(Collectors.joining(", ", name + "(", ")"));
  }
}
