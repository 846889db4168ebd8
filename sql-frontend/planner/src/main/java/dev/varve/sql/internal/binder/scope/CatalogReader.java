package dev.varve.sql.internal.binder.scope;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that a statement can see. Each method throws if the name means nothing. */
public interface CatalogReader {
  /**
   * What a name in FROM means.
   *
   * @param home the schema that completes the name when it stands in a view, otherwise null
   */
  Relation relation(QualifiedName name, @Nullable QualifiedName home);

  /** The functions that users defined under a name, which is completed as that of a relation. */
  Optional<UserFunction.Overloads> functions(QualifiedName name, @Nullable QualifiedName home);

  SqlType variableType(String name);

  /**
   * A variable's value, where a literal is required. The plan is then valid only for this value.
   */
  Value variable(String name);

  /** The type of the value bound to a parameter, counted from 0. */
  SqlType parameterType(int index);

  /** Runs a table function now, since its columns may depend on its arguments. */
  FunctionTable tableFunction(QualifiedName name, List<Value> positional, Map<String, Value> named);

  /** For values that shape a plan, such as a parameter in IDENTIFIER. Such a plan is not cached. */
  Environment environment();

  /** Throws if the statement was cancelled or its time is up. */
  void checkInterrupted();

  /** The result of a table function. */
  record FunctionTable(List<Field> fields, RowBatch rows) {}
}
