package dev.varve.sql.internal.session.read;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.binder.scope.UserFunction;
import dev.varve.sql.internal.catalog.OverloadResolution;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StoredRoutine;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.javascript.JavaScriptRoutine;
import dev.varve.sql.internal.javascript.Surroundings;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.statement.RoutineDeclaration;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of one name in the catalog, as the planner sees them. */
public record StoredFunctions(List<SchemaObject<StoredRoutine>> overloads)
    implements UserFunction.Overloads {

  @Override
  public UserFunction choose(List<SqlType> positional, Map<String, SqlType> named) {
    SchemaObject<StoredRoutine> chosen =
        new OverloadResolution(positional, named).choose(overloads);
    return describe(chosen.name(), chosen.definition());
  }

  public static UserFunction describe(QualifiedName name, StoredRoutine routine) {
    return new UserFunction(
        name,
        routine.parameters(),
        routine.declaration().arguments().stream()
            .flatMap(argument -> Stream.ofNullable(argument.fallback()))
            .toList(),
        routine.returnsTable(),
        routine.results(),
        routine.declaration().body() instanceof RoutineDeclaration.Sql sql
            ? new UserFunction.Inlined(sql.node())
            : new InJavaScript(name, routine));
  }

  private record InJavaScript(QualifiedName name, StoredRoutine routine)
      implements UserFunction.Foreign {
    @Override
    public Volatility volatility() {
      return routine.declaration().immutable() ? Volatility.IMMUTABLE : Volatility.VOLATILE;
    }

    @Override
    public Column evaluate(RowBatch arguments, Environment statement) {
      try {
        return checked(
            new JavaScriptRoutine(name.last(), routine.parameters(), routine.declaration().text())
                .callForEach(
                    row -> argumentsAt(arguments, row),
                    arguments.size(),
                    routine.results().get(0).type(),
                    new InStatement(statement)));
      } catch (SqlError e) {
        throw e.inside("function " + name);
      }
    }

    /** Null if the function is not to be called. */
    private @Nullable List<Value> argumentsAt(RowBatch arguments, int row) {
      List<Value> values = new ArrayList<>();
      for (Field parameter : routine.parameters()) {
        Object cell = arguments.column(values.size()).get(row);
        if (cell == null && routine.declaration().strict()) {
          return null;
        }
        values.add(new Value(parameter.type(), cell));
      }
      return values;
    }

    private Column checked(Column results) {
      if (routine.declaration().returns() instanceof RoutineDeclaration.Scalar scalar
          && scalar.notNull()
          && IntStream.range(0, results.size()).anyMatch(row -> results.get(row) == null)) {
        throw INVALID_VALUE.error("The result is NULL, but is declared NOT NULL.");
      }
      return results;
    }
  }

  private record InStatement(Environment formats) implements Surroundings {
    @Override
    public Instant now() {
      return formats.now();
    }

    @Override
    public long seed() {
      return formats.random().nextLong();
    }

    @Override
    public void checkCancelled() {
      formats.checkInterrupted();
    }
  }
}
