package dev.varve.sql.internal.physical;

import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.binder.scope.UserFunction;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a namespace was asked while a plan was made, and what it said. */
final class PlanDependencies {
  private record Answer(Function<CatalogReader, Object> question, Object value) {}

  /** By a key that equal questions share. */
  private final Map<Object, Answer> answers = new LinkedHashMap<>();

  private boolean incomplete;

  /** Whether nothing else shaped the plan, such as the value of a parameter. */
  boolean areAllThatMatters() {
    return !incomplete;
  }

  boolean holdIn(CatalogReader names) {
    try {
      for (Answer answer : answers.values()) {
        if (!answer.value().equals(answer.question().apply(names))) {
          return false;
        }
      }
      return true;
    } catch (SqlError e) {
      return false; // Planning afresh reports it, with its place.
    }
  }

  private static Function<CatalogReader, Object> relationOf(
      QualifiedName name, @Nullable QualifiedName home) {
    return names -> names.relation(name, home);
  }

  private static Function<CatalogReader, Object> functionsOf(
      QualifiedName name, @Nullable QualifiedName home) {
    return names -> names.functions(name, home);
  }

  private static Function<CatalogReader, Object> variableOf(String name) {
    return names -> names.variableType(name);
  }

  private static Function<CatalogReader, Object> valueOf(String name) {
    return names -> names.variable(name);
  }

  private static Function<CatalogReader, Object> parameterOf(int index) {
    return names -> names.parameterType(index);
  }

  /** The namespace, with its answers noted here. */
  CatalogReader recording(CatalogReader names) {
    return new CatalogReader() {
      @Override
      public Relation relation(QualifiedName name, @Nullable QualifiedName home) {
        return (Relation) ask(Arrays.asList(name, home), relationOf(name, home));
      }

      @Override
      public Optional<UserFunction.Overloads> functions(
          QualifiedName name, @Nullable QualifiedName home) {
        Object key = Arrays.asList(UserFunction.class, name, home);
        return ((Optional<?>) ask(key, functionsOf(name, home)))
            .map(UserFunction.Overloads.class::cast);
      }

      @Override
      public SqlType variableType(String name) {
        return (SqlType) ask(name, variableOf(name));
      }

      @Override
      public Value variable(String name) {
        return (Value) ask(List.of(name), valueOf(name));
      }

      @Override
      public void checkInterrupted() {
        names.checkInterrupted();
      }

      @Override
      public SqlType parameterType(int index) {
        return (SqlType) ask(index, parameterOf(index));
      }

      @Override
      public FunctionTable tableFunction(
          QualifiedName name, List<Value> positional, Map<String, Value> named) {
        incomplete = true;
        return names.tableFunction(name, positional, named);
      }

      @Override
      public Environment environment() {
        incomplete = true;
        return names.environment();
      }

      private Object ask(Object key, Function<CatalogReader, Object> question) {
        try {
          return answers
              .computeIfAbsent(key, unused -> new Answer(question, question.apply(names)))
              .value();
        } catch (SqlError e) {
          incomplete = true; // Planning may go on without the answer, which may be there next time.
          throw e;
        }
      }
    };
  }
}
